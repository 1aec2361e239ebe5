"""Neural networks and their layers, beside scikit-learn's where it has them."""

from collections.abc import Callable

import numpy as np
from sklearn.datasets import make_classification
from sklearn.neural_network import MLPClassifier

from mlbook.nn import functional as F
from mlbook.nn import tensor
from mlbook.supervised.attention import compute_attention, make_causal_mask
from mlbook.supervised.networks import fit_network

Runs = tuple[Callable[[], object], Callable[[], object] | None]


def make_network_runs(n_samples: int) -> Runs:
    X, y = make_classification(
        n_samples, n_features=64, n_informative=20, n_classes=10, random_state=0
    )
    sklearn_model = MLPClassifier(
        (32,), alpha=0, batch_size=32, learning_rate_init=0.01, max_iter=30, random_state=0
    )
    return lambda: fit_network(X, y).predict(X), lambda: sklearn_model.fit(X, y).predict(X)


def make_convolution_runs(n_samples: int) -> Runs:
    rng = np.random.default_rng(0)
    images, filters = (
        tensor(rng.random((n_samples, 1, 8, 8))),
        tensor(rng.normal(size=(8, 1, 3, 3))),
    )
    return lambda: F.max_pool2d(F.conv2d(images, filters), 2), None


def make_attention_runs(n_tokens: int) -> Runs:
    Q, K, V = np.random.default_rng(0).normal(size=(3, n_tokens, 32))
    return lambda: compute_attention(Q, K, V, make_causal_mask(n_tokens)), None


CASES: dict[str, tuple[int, Callable[[int], Runs]]] = {
    "neural network": (1500, make_network_runs),
    "convolution and pooling": (1500, make_convolution_runs),
    "attention": (100, make_attention_runs),
}
