"""Seeded random problems, for comparing a learner with a reference implementation."""

import numpy as np
from hypothesis import strategies as st

seeds = st.integers(0, 2**31 - 1)


def regression(seed):
    """Return X, y and X_new, whose features have different scales and nonzero means."""
    rng = np.random.default_rng(seed)
    n_samples, n_features = rng.integers(20, 60), rng.integers(1, 7)
    Z = rng.normal(size=(n_samples + 10, n_features))
    X = (Z + rng.normal(size=n_features)) * 10 ** rng.uniform(-1, 1, n_features)
    y = Z[:n_samples] @ rng.normal(size=n_features) + 3 + rng.normal(size=n_samples)
    return X[:n_samples], y, X[n_samples:]


def classification(seed, k=None):
    """Return X, string labels for k overlapping classes of unequal size, and X_new."""
    X, y, X_new = regression(seed)
    n_classes = k or 2 + seed % 3
    bin_edges = np.quantile(y, np.linspace(0, 1, n_classes + 1)[1:-1] ** 1.3)
    return X, np.array(["emu", "ant", "owl", "cat"])[np.digitize(y, bin_edges)], X_new
