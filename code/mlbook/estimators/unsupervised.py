"""Clustering and density estimation."""

from typing import Any

from numpy.typing import ArrayLike
from sklearn.base import ClusterMixin, DensityMixin

from mlbook.estimators.base import ProbabilityMixin, Wrapper
from mlbook.unsupervised.agglomerative import fit_agglomerative
from mlbook.unsupervised.dbscan import fit_dbscan
from mlbook.unsupervised.density import fit_kernel_density
from mlbook.unsupervised.kmeans import fit_kmeans
from mlbook.unsupervised.mixtures import fit_gaussian_mixture
from mlbook.validation import Array


class KMeans(ClusterMixin, Wrapper):
    """k-means with k-means++ initialization, by `fit_kmeans`."""

    fit_function = fit_kmeans

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        n_init: int = 10,
        max_iter: int = 300,
        random_state: Any = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.n_init = n_init
        self.max_iter = max_iter
        self.random_state = random_state

    def predict(self, X: ArrayLike) -> Array:
        """Return the index of each sample's nearest center."""
        return self._call_model("predict", X)


class AgglomerativeClustering(ClusterMixin, Wrapper):
    """Hierarchical clustering, by `fit_agglomerative`."""

    fit_function = fit_agglomerative
    _min_fit_samples = 2

    def __init__(self, n_clusters: int = 2, *, linkage: str = "ward") -> None:
        self.n_clusters = n_clusters
        self.linkage = linkage


class DBSCAN(ClusterMixin, Wrapper):
    """Density-based clustering, by `fit_dbscan`."""

    fit_function = fit_dbscan

    def __init__(self, eps: float = 0.5, *, min_samples: int = 5) -> None:
        self.eps = eps
        self.min_samples = min_samples


class GaussianMixture(DensityMixin, ProbabilityMixin):
    """Gaussians with full covariances, by `fit_gaussian_mixture`."""

    fit_function = fit_gaussian_mixture
    _min_fit_samples = 2

    def __init__(
        self,
        n_components: int = 1,
        *,
        max_iter: int = 300,
        tol: float = 1e-5,
        reg_covar: float | None = None,
        random_state: Any = 0,
    ) -> None:
        self.n_components = n_components
        self.max_iter = max_iter
        self.tol = tol
        self.reg_covar = reg_covar
        self.random_state = random_state

    def predict(self, X: ArrayLike) -> Array:
        """Return the index of each sample's most probable component."""
        return self._call_model("predict", X)

    def score_samples(self, X: ArrayLike) -> Array:
        """Return the log-density at each sample."""
        return self._call_model("score_samples", X)

    def score(self, X: ArrayLike, y: None = None) -> float:
        """Return the mean log-likelihood of the samples."""
        return float(self.score_samples(X).mean())


class KernelDensity(Wrapper):
    """A Gaussian kernel density estimate, by `fit_kernel_density`."""

    fit_function = fit_kernel_density

    def __init__(self, *, bandwidth: float | None = 1.0) -> None:
        self.bandwidth = bandwidth

    def score_samples(self, X: ArrayLike) -> Array:
        """Return the log-density at each sample."""
        return self._call_model("score_samples", X)

    def score(self, X: ArrayLike, y: None = None) -> float:
        """Return the total log-likelihood of the samples."""
        return float(self.score_samples(X).sum())
