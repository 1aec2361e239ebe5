from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris, make_friedman1
from sklearn.tree import DecisionTreeRegressor

from mlbook.supervised.tree_inspection import export_rules, iterate_growth, iterate_leaf_boxes
from mlbook.supervised.trees import fit_classification_tree, fit_regression_tree


def test_growth_matches_scikit_learns_best_first_trees():
    X, y = make_friedman1(80, noise=1, random_state=0)
    stages = list(iterate_growth(fit_regression_tree(X, y, max_depth=4)))
    assert [tree.get_n_leaves() for tree in stages] == list(range(1, len(stages) + 1))
    for leaf_count, tree in enumerate(stages[1:], start=2):
        reference_model = DecisionTreeRegressor(max_depth=4, max_leaf_nodes=leaf_count).fit(X, y)
        assert tree.predict(X) == pytest.approx(reference_model.predict(X))
    errors = [np.mean((tree.predict(X) - y) ** 2) for tree in stages]
    assert all(after < before for before, after in pairwise(errors))


@given(st.integers(0, 10_000))
def test_each_sample_lies_only_in_the_box_of_its_leaf(seed):
    X, y = make_friedman1(60, random_state=seed)
    tree = fit_regression_tree(X, y, max_depth=4)
    for leaf, lower, upper in iterate_leaf_boxes(tree):
        assert (((lower < X) & (upper >= X)).all(axis=1) == (tree.apply(X) == leaf)).all()


def test_rules_read_as_sentences():
    iris = load_iris()
    tree = fit_classification_tree(iris.data[:, 3:], iris.target_names[iris.target], 2)
    assert export_rules(tree, ["width"]) == [
        "if width <= 0.8 then setosa",
        "if width > 0.8 and width <= 1.75 then versicolor",
        "if width > 1.75 then virginica",
    ]
    assert export_rules(fit_regression_tree([[1], [1]], [2, 3]), ["x"]) == ["always 2.5"]
    with pytest.raises(ValueError, match="feature_names has 2 entries"):
        export_rules(tree, ["a", "b"])


def test_rules_refuse_reordered_column_names():
    tree = fit_classification_tree(pd.DataFrame({"a": [0, 1], "b": [0, 0]}), [0, 1])
    assert export_rules(tree, ["age", "b"])[0] == "if age <= 0.5 then 0"
    with pytest.raises(ValueError, match="training order"):
        export_rules(tree, ["b", "a"])
