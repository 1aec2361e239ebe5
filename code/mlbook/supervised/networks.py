"""A multilayer perceptron for classification, built on `mlbook.nn`."""

from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from mlbook import nn
from mlbook.nn import functional as F
from mlbook.validation import (
    Array,
    as_class_labels,
    as_matrix,
    as_numbers,
    non_negative_integer,
    one_of,
    positive,
    positive_integer,
    validate,
    validate_model,
)

__all__ = [
    "Network",
    "build_network",
    "compute_glorot_std",
    "compute_he_std",
    "fit_network",
    "iterate_network",
    "train_epoch",
]
COUNTERPARTS = {
    "compute_glorot_std": "torch.nn.init.xavier_normal_",
    "compute_he_std": "torch.nn.init.kaiming_normal_",
    "fit_network": "sklearn.neural_network.MLPClassifier",
}

ACTIVATIONS = {
    "identity": nn.Identity,
    "logistic": nn.Sigmoid,
    "relu": nn.ReLU,
    "tanh": nn.Tanh,
}


def compute_he_std(fan_in: int, fan_out: int) -> float:
    """Return the initial weights' standard deviation for ReLU layers."""
    return (2 / fan_in) ** 0.5


def compute_glorot_std(fan_in: int, fan_out: int) -> float:
    """Return the initial weights' standard deviation for tanh layers."""
    return (2 / (fan_in + fan_out)) ** 0.5


def _as_layer_sizes(sizes: Any, name: str) -> tuple[int, ...]:
    sizes = sizes if np.iterable(sizes) else [sizes]
    return tuple(positive_integer(size, name) for size in sizes)


def check_divergence(initial_loss: float, final_loss: float) -> None:
    """Refuse a training run whose loss has more than doubled, or is NaN."""
    if not final_loss <= 2 * initial_loss + 1e-9:
        raise ValueError(
            f"training diverged: the loss went from {initial_loss:.3g} to "
            f"{final_loss:.3g}. Lower learning_rate_init, or scale the inputs"
        )


@validate(layer_sizes=_as_layer_sizes, activation=one_of(*ACTIVATIONS))
def build_network(
    layer_sizes: Sequence[int],
    weight_std: Callable[[int, int], float] = compute_he_std,
    activation: str = "relu",
    random_state: int | None = 0,
) -> nn.Sequential:
    """Return linear layers with normal weights, and activations between.

    `layer_sizes` runs from the number of features to that of outputs.
    `weight_std` takes a layer's fan-in and fan-out. Biases start at 0.
    """
    if len(layer_sizes) < 2:
        raise ValueError("layer_sizes must have an input and an output size")
    layers: list[nn.Module] = []
    with nn.fork_rng():
        nn.manual_seed(random_state)
        for fan_in, fan_out in pairwise(layer_sizes):
            layer = nn.Linear(fan_in, fan_out)
            nn.init.normal_(layer.weight, std=weight_std(fan_in, fan_out))
            layer.bias = nn.Parameter(nn.zeros(fan_out))
            layers += [layer, ACTIVATIONS[activation]()]
    return nn.Sequential(*layers[:-1])


def _as_class_indices(values: Any, name: str) -> Array:
    indices = np.asarray(values)
    if indices.ndim != 1 or indices.dtype.kind not in "iu":
        raise ValueError(f"{name} must be a vector of integer class indices")
    return indices


def _as_samples(values: Any, name: str) -> Array:
    """Return finite inputs, keeping integers such as token indices."""
    array = np.asarray(values)
    return array if array.dtype.kind in "iu" else as_numbers(array, name)


@validate(X=_as_samples, y=_as_class_indices, batch_size=positive_integer)
# region: train_epoch
def train_epoch(
    model: nn.Module,
    optimizer: nn.optim.Optimizer,
    X: Array,
    y: Array,
    batch_size: int,
    rng: np.random.Generator,
) -> None:
    """Take one step for each mini-batch, given class indices y."""
    order = rng.permutation(len(X))
    for start in range(0, len(X), batch_size):
        batch = order[start : start + batch_size]
        logits = model(nn.tensor(X[batch]))
        loss = F.cross_entropy(logits, nn.tensor(y.take(batch)))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    # endregion


def train_with_decay(
    module: nn.Module,
    compute_loss: Callable[[Array], nn.Tensor],
    n_samples: int,
    batch_size: int,
    learning_rate_init: float,
    decay: float,
    n_steps: int,
    random_state: int | None,
    weight_decay: float = 0.0,
) -> None:
    """Run Adam on `compute_loss(indices)`, for random mini-batches.

    Step t has the learning rate `learning_rate_init / (1 + decay * t)`.
    """
    rng = np.random.default_rng(random_state)
    optimizer = nn.optim.Adam(module.parameters(), weight_decay=weight_decay)
    batch_size = min(batch_size, n_samples)
    monitored = rng.permutation(n_samples)[:256]
    initial_loss = compute_loss(monitored).item()
    with np.errstate(over="ignore", invalid="ignore"):
        for t in range(n_steps):
            optimizer.param_groups[0]["lr"] = learning_rate_init / (
                1 + decay * t
            )
            batch = rng.choice(n_samples, batch_size, replace=False)
            compute_loss(batch).backward()
            optimizer.step()
            optimizer.zero_grad()
        check_divergence(initial_loss, compute_loss(monitored).item())


@nn.no_grad()
def _compute_loss(module: nn.Module, X: Array, y: Array) -> float:
    """Return the mean cross-entropy, in batches that bound the memory."""
    total = 0.0
    for start in range(0, len(X), 1024):
        batch = slice(start, start + 1024)
        logits = module(nn.Tensor(X[batch]))
        total += F.cross_entropy(logits, y[batch]).item() * len(logits)
    return total / len(X)


@validate_model
@dataclass(frozen=True)
class Network:
    """A trained multilayer perceptron, with a logit for each class."""

    module: nn.Sequential
    classes_: Array

    @property
    def coefs_(self) -> list[Array]:
        """Each layer's weights, shaped (fan_in, fan_out)."""
        return [layer.weight.data.T for layer in self.module[::2]]

    @property
    def intercepts_(self) -> list[Array]:
        """Each layer's biases."""
        return [layer.bias.data for layer in self.module[::2]]

    def compute_logits(self, X: Array) -> Array:
        """Return the last layer's output, shaped (n_samples, n_classes)."""
        with nn.no_grad():
            return self.module(nn.Tensor(X)).numpy()

    def predict_proba(self, X: Array) -> Array:
        """Return the probability of each class."""
        return F.softmax(self.compute_logits(X), dim=1).numpy()

    def predict(self, X: Array) -> Array:
        """Return the most probable class."""
        return self.classes_[self.compute_logits(X).argmax(axis=1)]


_validate_training = validate(
    X=as_matrix,
    y=as_class_labels,
    hidden_layer_sizes=_as_layer_sizes,
    activation=one_of(*ACTIVATIONS),
    learning_rate_init=positive,
    max_iter=non_negative_integer,
    batch_size=positive_integer,
)


@_validate_training
def iterate_network(
    X: Array,
    y: Array,
    hidden_layer_sizes: Sequence[int] = (32,),
    activation: str = "relu",
    weight_std: Callable[[int, int], float] = compute_he_std,
    learning_rate_init: float = 0.01,
    max_iter: int = 30,
    batch_size: int = 32,
    random_state: int | None = 0,
) -> Iterator[tuple[Network, float]]:
    """Yield the network and its loss, initially and after each epoch."""
    classes, y = np.unique(y, return_inverse=True)
    sizes = X.shape[1], *hidden_layer_sizes, len(classes)
    module = build_network(sizes, weight_std, activation, random_state)
    optimizer = nn.optim.Adam(module.parameters(), learning_rate_init)
    rng = np.random.default_rng(random_state)
    for epoch in range(max_iter + 1):
        if epoch > 0:
            train_epoch(module, optimizer, X, y, batch_size, rng)
            module.zero_grad()
        yield Network(deepcopy(module), classes), _compute_loss(module, X, y)


@_validate_training
def fit_network(
    X: Array,
    y: Array,
    hidden_layer_sizes: Sequence[int] = (32,),
    activation: str = "relu",
    weight_std: Callable[[int, int], float] = compute_he_std,
    learning_rate_init: float = 0.01,
    max_iter: int = 30,
    batch_size: int = 32,
    random_state: int | None = 0,
) -> Network:
    """Return a network trained with Adam for `max_iter` epochs."""
    classes, y = np.unique(y, return_inverse=True)
    sizes = X.shape[1], *hidden_layer_sizes, len(classes)
    module = build_network(sizes, weight_std, activation, random_state)
    optimizer = nn.optim.Adam(module.parameters(), learning_rate_init)
    rng = np.random.default_rng(random_state)
    initial_loss = _compute_loss(module, X, y)
    with np.errstate(over="ignore", invalid="ignore"):
        for _ in range(max_iter):
            train_epoch(module, optimizer, X, y, batch_size, rng)
        check_divergence(initial_loss, _compute_loss(module, X, y))
    module.zero_grad()
    return Network(module, classes)
