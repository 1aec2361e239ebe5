import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import decomposition

from mlbook.unsupervised.pca import decompose_covariance, decompose_svd, fit_pca


@given(st.integers(0, 999), st.integers(2, 40), st.integers(1, 12), st.integers(1, 12))
def test_agrees_with_scikit_learn(seed, n, d, k):
    X, k = np.random.default_rng(seed).normal(3, size=(n, d)), min(k, n - 1, d)
    model, sklearn_model = fit_pca(X, k), decomposition.PCA(k, svd_solver="full").fit(X)
    Z = model.transform(X)
    # The same decomposition and the same choice of signs; only rounding differs.
    assert pytest.approx(sklearn_model.transform(X), abs=1e-9) == Z
    assert model.explained_variance_ == pytest.approx(sklearn_model.explained_variance_, rel=1e-9)
    assert model.explained_variance_ratio_ == pytest.approx(
        sklearn_model.explained_variance_ratio_, rel=1e-9
    )
    assert model.inverse_transform(Z) == pytest.approx(sklearn_model.inverse_transform(Z), abs=1e-9)


@given(st.integers(0, 999), st.integers(1, 8))
def test_the_covariance_and_the_svd_give_the_same_decomposition(seed, d):
    X = np.random.default_rng(seed).normal(size=(100, d)) * np.arange(1, d + 1)
    variances, components = decompose_covariance(X - X.mean(axis=0))
    expected_variances, expected_components = decompose_svd(X - X.mean(axis=0))
    assert variances == pytest.approx(expected_variances, rel=1e-9)
    assert np.abs(components @ expected_components.T) == pytest.approx(np.eye(d), abs=1e-9)


def test_inverse_transform_needs_one_column_for_each_component():
    X = np.random.default_rng(0).normal(size=(20, 5))
    with pytest.raises(ValueError, match="5 columns for 2"):
        fit_pca(X, 2).inverse_transform(X)


@pytest.mark.parametrize("sample_count", [5, 50])  # the SVD, then the covariance matrix
@pytest.mark.parametrize("scale", [1e-300, 1e-200, 1e-120, 1e100, 1e149])
def test_the_decomposition_does_not_depend_on_the_scale(scale, sample_count):
    X = np.random.default_rng(0).normal(size=(sample_count, 3))
    model, expected = fit_pca(X * scale, 3), fit_pca(X, 3)
    Z = model.transform(X * scale)
    assert Z / scale == pytest.approx(expected.transform(X))
    assert model.inverse_transform(Z) / scale == pytest.approx(X)
    assert model.explained_variance_ratio_ == pytest.approx(expected.explained_variance_ratio_)
    assert model.explained_variance_ == pytest.approx(
        expected.explained_variance_ * scale * scale, rel=1e-9, abs=0
    )


def test_values_whose_variance_could_overflow_raise():
    with pytest.raises(ValueError, match="X's values overflow when squared"):
        fit_pca([[0], [-1e200]], 1)


@pytest.mark.parametrize("repeats", [1, 20])  # the SVD, then the covariance matrix
@pytest.mark.parametrize("scale", [1e-200, 1, 1e100])
def test_collinear_and_constant_features_need_one_direction(scale, repeats):
    model = fit_pca(np.array([[0, 0, 1], [3, 4, 1], [6, 8, 1]] * repeats) * scale, 2)
    assert model.components_[0] == pytest.approx([0.6, 0.8, 0])
    assert model.explained_variance_ratio_ == pytest.approx([1, 0])


@pytest.mark.parametrize(
    ("k", "message"), [(0, "n_components must"), (3, "n_components must"), (1, "no variance")]
)
def test_invalid_input_raises(k, message):
    with pytest.raises(ValueError, match=message):
        fit_pca([[0.1, 2]] * 3, k)
