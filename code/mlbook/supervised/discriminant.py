"""Linear discriminant analysis: Gaussian classes with one covariance."""

import numpy as np

from mlbook.supervised.logistic import SoftmaxModel
from mlbook.supervised.preprocessing import fit_standard_scaler
from mlbook.validation import Array, as_class_labels, as_matrix, validate

__all__ = ["compute_pooled_covariance", "fit_lda"]

COUNTERPARTS = {
    "fit_lda": "sklearn.discriminant_analysis.LinearDiscriminantAnalysis"
}


@validate(X=as_matrix, y=as_class_labels)
# region: compute_pooled_covariance
def compute_pooled_covariance(X: Array, y: Array) -> Array:
    """Return the covariance of the samples about their class means."""
    deviations = X.astype(float)
    for label in np.unique(y):
        deviations[y == label] -= X[y == label].mean(axis=0)
    return deviations.T @ deviations / len(X)
    # endregion


@validate(X=as_matrix, y=as_class_labels)
# region: fit_lda
def fit_lda(X: Array, y: Array) -> SoftmaxModel:
    """Return the linear model that Bayes' rule gives for one covariance."""
    classes, class_counts = np.unique(y, return_counts=True)
    scaler = fit_standard_scaler(X)
    Z = scaler.transform(X)
    means = np.array([Z[y == label].mean(axis=0) for label in classes])
    covariance = compute_pooled_covariance(Z, y)
    covariance += 1e-10 * np.eye(X.shape[1])  # keeps it invertible
    W = np.linalg.solve(covariance, means.T).T  # (classes, features)
    b = np.log(class_counts / len(y)) - np.sum(means * W, axis=1) / 2
    W = W / scaler.scale_  # undo the standardization
    return SoftmaxModel(classes, W, b - W @ scaler.mean_)
    # endregion
