import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster import hierarchy
from sklearn.cluster import AgglomerativeClustering

from mlbook.unsupervised.agglomerative import compute_linkage, cut_tree, fit_agglomerative

LINKAGES = ["single", "complete", "average", "ward"]


@pytest.mark.parametrize("linkage", LINKAGES)
@given(seed=st.integers(0, 999), n=st.integers(5, 50), d=st.integers(1, 4), k=st.integers(1, 5))
def test_agrees_with_scikit_learn_and_scipy(linkage, seed, n, d, k):
    X = np.random.default_rng(seed).normal(size=(n, d))
    # The same merges in the same order; only rounding differs.
    assert compute_linkage(X, linkage) == pytest.approx(hierarchy.linkage(X, linkage), rel=1e-9)
    actual = fit_agglomerative(X, k, linkage).labels_
    expected = AgglomerativeClustering(k, linkage=linkage).fit_predict(X)
    assert np.array_equal(actual[:, None] == actual, expected[:, None] == expected)


@pytest.mark.parametrize("linkage", LINKAGES)
@given(seed=st.integers(0, 999))
def test_ties_and_repeated_rows_give_a_valid_tree(linkage, seed):
    X = np.random.default_rng(seed).integers(4, size=(40, 2)) / 10
    Z = compute_linkage(X, linkage)
    assert hierarchy.is_valid_linkage(Z)
    assert (np.diff(Z[:, 2]) > -1e-12).all()
    assert (Z[:, 2] > 0).sum() == len(np.unique(X, axis=0)) - 1


def test_one_sample_is_one_cluster():
    assert fit_agglomerative([[1, 2]], 1).labels_.tolist() == [0]


def test_invalid_parameters_raise():
    with pytest.raises(ValueError, match="linkage"):
        compute_linkage([[0], [1]], "nearest")
    with pytest.raises(ValueError, match="n_clusters must"):
        cut_tree(compute_linkage([[0], [1]]), 3)


def test_children_and_distances_match_scikit_learn():
    X = np.random.default_rng(0).normal(size=(30, 2))
    model = fit_agglomerative(X, 3)
    sklearn_model = AgglomerativeClustering(3, compute_distances=True).fit(X)
    assert np.array_equal(model.children_, sklearn_model.children_)
    assert model.distances_ == pytest.approx(sklearn_model.distances_)


def test_the_listing_rejects_an_unknown_linkage():
    with pytest.raises(ValueError, match="unknown linkage 'centroid'"):
        compute_linkage.__wrapped__(np.eye(3), "centroid")
