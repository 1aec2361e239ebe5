import numpy as np
import pytest
from sklearn.metrics import pairwise

from mlbook.supervised import kernels
from mlbook.supervised.kernels import KernelMatrix, linear_kernel, polynomial_kernel, rbf_kernel


@pytest.mark.parametrize(
    "name, parameters",
    [
        ("linear_kernel", {}),
        ("polynomial_kernel", {}),
        ("polynomial_kernel", {"degree": 2, "gamma": 3, "coef0": 0.5}),
        ("rbf_kernel", {"gamma": 0.3}),
    ],
)
def test_kernels_match_scikit_learn(name, parameters):
    X, Y = np.split(np.random.default_rng(0).normal(size=(9, 3)), [5])
    expected = getattr(pairwise, name)(X, Y, **parameters)
    assert getattr(kernels, name)(X, Y, **parameters) == pytest.approx(expected)


def test_kernel_matrix_matches_the_dense_matrix():
    X = np.random.default_rng(0).normal(size=(150, 3))
    K = KernelMatrix(linear_kernel, X, cache_size=0.01)
    assert np.array([K[i] for i in range(len(K))]) == pytest.approx(X @ X.T)
    assert K.diagonal() == pytest.approx((X**2).sum(axis=1))
    assert K[-1] == pytest.approx(X @ X[-1])


def test_kernel_matrix_evicts_the_least_recently_used_row():
    computed_rows = []

    def record_kernel(X, Y):
        if len(X) == 1:
            computed_rows.append(X[0, 0])
        return X @ Y.T

    K = KernelMatrix(record_kernel, np.arange(1000.0)[:, None], cache_size=0.025)  # three rows
    assert [K[i][1] for i in (0, 1, 2, 0, 3, 0, 1)] == [0, 1, 2, 0, 3, 0, 1]
    assert computed_rows == [0, 1, 2, 3, 1]


def test_invalid_kernels_are_refused():
    with pytest.raises(ValueError, match="gamma"):
        rbf_kernel([[1]], [[1]], gamma=-1)
    with pytest.raises(ValueError, match="overflowed"):
        polynomial_kernel([[1e90]], [[1e90]])
    with pytest.raises(ValueError, match="kernel must return shape"):
        KernelMatrix(lambda X, Y: X, [[1], [2]])
