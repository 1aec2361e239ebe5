import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier

from mlbook import nn
from mlbook.supervised.networks import (
    build_network,
    compute_glorot_std,
    compute_he_std,
    fit_network,
    iterate_network,
    train_epoch,
)

XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array(list("abba"))


@pytest.mark.parametrize(
    "seed, activation", list(enumerate(["tanh", "relu", "logistic", "identity"]))
)
def test_training_follows_scikit_learn_from_the_same_weights(seed, activation):
    rng = np.random.default_rng(seed)
    n_features, *sizes = rng.integers(2, 7, size=3).tolist()
    X, y = rng.normal(size=(30, n_features)), np.arange(30) % 3
    initial, *trained = (
        network
        for network, _ in iterate_network(X, y, sizes, activation, max_iter=10, random_state=seed)
    )
    reference_model = MLPClassifier(sizes, activation, alpha=0, random_state=0)
    reference_model.partial_fit(X, y, classes=[0, 1, 2])
    reference_model.coefs_ = [W.copy() for W in initial.coefs_]
    reference_model.intercepts_ = [b.copy() for b in initial.intercepts_]
    del reference_model._optimizer  # there is no public way to reset Adam's state
    reference_model.set_params(learning_rate_init=0.01)
    for network in trained:
        reference_model.partial_fit(X, y)
        # The two implementations add eps on different sides of the bias correction.
        assert network.predict_proba(X) == pytest.approx(reference_model.predict_proba(X), abs=1e-3)


def test_fit_network_is_the_last_iterate():
    *_, (network, loss) = iterate_network(*XOR, batch_size=3)
    probabilities = fit_network(*XOR, batch_size=3).predict_proba(XOR[0])
    assert network.predict_proba(XOR[0]).tolist() == probabilities.tolist()
    assert loss == pytest.approx(-np.log(probabilities[range(4), [0, 1, 1, 0]]).mean())


def test_an_epoch_visits_each_sample_once():
    batches = []

    class RecordingLinear(nn.Linear):
        def forward(self, input):
            batches.append(input[:, 0].tolist())
            return super().forward(input)

    model, X = RecordingLinear(1, 2), np.arange(100.0)[:, None]
    optimizer = nn.optim.SGD(model.parameters())
    train_epoch(model, optimizer, X, np.arange(100) % 2, 32, np.random.default_rng(0))
    assert list(map(len, batches)) == [32, 32, 32, 4]
    assert sorted(np.concatenate(batches)) == list(range(100))


def test_the_defaults_classify_digits():
    X, y = load_digits(return_X_y=True)
    network = fit_network(X[::2] / 16, y[::2])
    assert np.mean(network.predict(X[1::2] / 16) == y[1::2]) > 0.94


@pytest.mark.parametrize("labels", [list("abba"), [1, 2, 2, 1], [-1, 1, 1, -1]])
def test_a_data_frame_with_any_labels(labels):
    X = pd.DataFrame(XOR[0], columns=["u", "v"])
    network = fit_network(X, pd.Series(labels), hidden_layer_sizes=16, max_iter=100)
    assert network.predict(X).tolist() == labels
    with pytest.raises(ValueError, match="order"):
        network.predict(X[["v", "u"]])


def test_zero_initialization_learns_nothing():
    network = fit_network(*XOR, max_iter=100, weight_std=lambda fan_in, fan_out: 0)
    assert network.predict_proba(XOR[0]) == pytest.approx(0.5)


def test_he_initialization_preserves_the_scale_where_glorot_shrinks_it():
    X = nn.tensor(np.random.default_rng(0).normal(size=(50, 200)))
    he_scale, glorot_scale = (
        build_network([200] * 13, weight_std)(X).var().sqrt().item()
        for weight_std in (compute_he_std, compute_glorot_std)
    )
    assert 0.5 < he_scale < 3
    assert glorot_scale == pytest.approx(he_scale / 2**6)


def test_a_single_class_and_constant_features():
    assert fit_network([[1], [1]], ["a", "a"]).predict_proba([[3]]).tolist() == [[1]]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"learning_rate_init": 1e200}, "diverged"),
        ({"learning_rate_init": 1e3, "max_iter": 2}, "diverged"),
        ({"hidden_layer_sizes": [0]}, "hidden_layer_sizes"),
        ({"activation": "step"}, "activation"),
        ({"X": XOR[0] * np.nan}, "NaN"),
        ({"X": XOR[0] * 1e200}, "scale"),
        ({"y": [0]}, "y has 1"),
        ({"y": [0.1, 0.2, 0.3, 0.4]}, "continuous"),
    ],
)
def test_invalid_input_and_divergence_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        fit_network(**{"X": XOR[0], "y": XOR[1], **arguments})
