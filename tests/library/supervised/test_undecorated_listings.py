"""A notebook runs a listing without the decorators that validate its input."""

from inspect import unwrap

import numpy as np
import pandas as pd
import pytest

from mlbook import nn
from mlbook.supervised import attention, boosting, forests, networks, splits, svm, trees

X = np.random.default_rng(0).normal(size=(30, 2))
y = (X[:, 0] > 0).astype(int)

BINARY_LEARNERS = [
    unwrap(svm.fit_linear_svm),
    unwrap(svm.fit_kernel_svm),
    lambda X, y: boosting.get_final_model(unwrap(boosting.iterate_adaboost)(X, y, 5)),
    lambda X, y: boosting.get_final_model(unwrap(boosting.iterate_logistic_boosting)(X, y, 5)),
]


@pytest.mark.parametrize("fit", BINARY_LEARNERS)
@pytest.mark.parametrize("labels", [[1, 2], [-1, 1], ["no", "yes"]])
def test_binary_learners_accept_any_two_labels(fit, labels):
    labels = np.array(labels)
    assert np.array_equal(fit(X, labels[y]).predict(X), labels[fit(X, y).predict(X)])


@pytest.mark.parametrize("fit", BINARY_LEARNERS)
def test_binary_learners_refuse_three_classes(fit):
    with pytest.raises(ValueError, match="expected 2"):
        fit(X, np.arange(len(X)) % 3)


def test_bagging_and_training_select_series_rows_by_position():
    results = []
    for target in (y, pd.Series(y, index=np.arange(len(y))[::-1])):
        ensemble = unwrap(forests.fit_bagging)(
            trees.fit_classification_tree, X, target, classify=True, n_estimators=3
        )
        model = networks.build_network([2, 2])
        optimizer = nn.optim.SGD(model.parameters(), lr=0.1)
        unwrap(networks.train_epoch)(model, optimizer, X, target, 10, np.random.default_rng(0))
        results.append((ensemble.predict(X).tolist(), model[0].weight.tolist()))
    assert results[0] == results[1]


def test_attention_accepts_a_mask_of_zeros_and_ones():
    compute_weights = unwrap(attention.compute_attention_weights)
    expected = compute_weights(X, X, attention.make_causal_mask(len(X)))
    assert np.array_equal(compute_weights(X, X, np.tri(len(X), dtype=int)), expected)


def test_split_gains_refuse_a_vector_of_targets():
    with pytest.raises(np.exceptions.AxisError):
        unwrap(splits.compute_split_gains)(X[:, 0], X[:, 1])
