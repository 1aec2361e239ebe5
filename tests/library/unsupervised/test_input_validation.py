"""Input handling that all the unsupervised models share."""

import numpy as np
import pandas as pd
import pytest

from mlbook.unsupervised.agglomerative import fit_agglomerative
from mlbook.unsupervised.dbscan import fit_dbscan
from mlbook.unsupervised.density import fit_kernel_density
from mlbook.unsupervised.kmeans import fit_kmeans
from mlbook.unsupervised.mixtures import fit_gaussian_mixture
from mlbook.unsupervised.pca import fit_pca
from mlbook.unsupervised.silhouette import silhouette_samples

X = np.random.default_rng(0).normal(size=(30, 2))
MODELS = {
    "k-means": lambda X: fit_kmeans(X, 2).predict,
    "mixture": lambda X: fit_gaussian_mixture(X, 2).score_samples,
    "density": lambda X: fit_kernel_density(X).score_samples,
    "PCA": lambda X: fit_pca(X, 2).transform,
}
METHODS = {
    **{name: lambda X, fit=fit: fit(X)(X) for name, fit in MODELS.items()},
    "agglomerative": lambda X: fit_agglomerative(X, 2).labels_,
    "DBSCAN": lambda X: fit_dbscan(X, 0.7).labels_,
    "silhouette": lambda X: silhouette_samples(X, [0, 1] * 15),
}


@pytest.mark.parametrize("name", METHODS)
def test_lists_frames_and_a_far_origin_change_nothing(name):
    expected = METHODS[name](X)
    for X_input in (X.tolist(), pd.DataFrame(X, columns=["a", "b"]), X + 1e8):
        # Adding 1e8 rounds each value by about 1e-8.
        assert METHODS[name](X_input) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("name", METHODS)
@pytest.mark.parametrize(
    ("X_input", "message"), [(X * np.nan, "NaN"), (X * 1e200, "scale them down"), (X[:, 0], "2-D")]
)
def test_invalid_matrices_raise(name, X_input, message):
    with pytest.raises(ValueError, match=message):
        METHODS[name](X_input)


@pytest.mark.parametrize("name", MODELS)
def test_new_rows_need_the_same_columns(name):
    with pytest.raises(ValueError, match="columns"):
        MODELS[name](X)(X[:, :1])


@pytest.mark.parametrize("name", MODELS)
def test_reordered_columns_raise(name):
    frame = pd.DataFrame(X, columns=["a", "b"])
    with pytest.raises(ValueError, match=r"\['b', 'a'\]"):
        MODELS[name](frame)(frame[["b", "a"]])
