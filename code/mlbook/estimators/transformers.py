"""Preprocessing and dimensionality reduction."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import (
    ClassNamePrefixFeaturesOutMixin,
    OneToOneFeatureMixin,
    TransformerMixin,
)
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from mlbook.estimators.base import Wrapper
from mlbook.supervised.preprocessing import (
    fit_imputer,
    fit_min_max_scaler,
    fit_standard_scaler,
)
from mlbook.unsupervised.pca import fit_pca
from mlbook.validation import Array, one_of


class Transformer(TransformerMixin, Wrapper):
    """A wrapper for a model with a `transform` method."""

    def transform(self, X: ArrayLike) -> Array:
        """Return the transformed samples."""
        return self._call_model("transform", X)


class StandardScaler(OneToOneFeatureMixin, Transformer):
    """Scaling to mean 0 and variance 1, by `fit_standard_scaler`."""

    def __init__(self, *, with_mean: bool = True) -> None:
        self.with_mean = with_mean

    def _fit_model(self, *data: Array) -> Any:
        return fit_standard_scaler(*data)

    def _store_model(self, model: Any) -> None:
        super()._store_model(model)
        if not self.with_mean:
            self.model_ = replace(model, mean_=np.zeros_like(model.mean_))


class MinMaxScaler(OneToOneFeatureMixin, Transformer):
    """Scaling to the range [0, 1], by `fit_min_max_scaler`."""

    fit_function = fit_min_max_scaler


class SimpleImputer(OneToOneFeatureMixin, Transformer):
    """Imputation of NaN by the "mean" or the "median", by `fit_imputer`."""

    fit_function = fit_imputer

    def __init__(self, *, strategy: str = "mean") -> None:
        self.strategy = strategy

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def _get_fit_arguments(self) -> dict[str, Any]:
        strategy = one_of("mean", "median")(self.strategy, "strategy")
        return {"statistic": getattr(np, strategy)}


class PCA(ClassNamePrefixFeaturesOutMixin, Transformer):
    """Principal component analysis, by `fit_pca`. None keeps every one."""

    _min_fit_samples = 2

    def __init__(self, n_components: int | None = None) -> None:
        self.n_components = n_components

    def _fit_model(self, *data: Array) -> Any:
        (X,) = data
        if self.n_components is None:
            return fit_pca(X, min(X.shape))
        return fit_pca(X, self.n_components)

    @property
    def _n_features_out(self) -> int:
        return len(self.model_.components_)

    def inverse_transform(self, X: ArrayLike) -> Array:
        """Return the samples that these component scores reconstruct."""
        check_is_fitted(self, "model_")
        return self.model_.inverse_transform(X)
