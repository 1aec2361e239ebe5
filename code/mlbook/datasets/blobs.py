"""Synthetic points for the first chapter."""

import numpy as np

__all__ = ["make_four_blobs"]
COUNTERPARTS = {"make_four_blobs": "sklearn.datasets.make_blobs"}

CENTERS = np.array([[-2.0, -2.0], [-2.0, 2.0], [2.0, -2.0], [2.0, 2.0]])


def make_four_blobs(
    random_state: int = 0, cluster_std: float = 0.55
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return 80 points, their class (0 left, 1 right) and their blob."""
    rng = np.random.default_rng(random_state)
    blob = np.repeat(np.arange(4), 20)
    X = CENTERS[blob] + rng.normal(scale=cluster_std, size=(80, 2))
    return X, blob // 2, blob
