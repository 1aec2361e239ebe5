"""Figures for "Families of models"."""

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from mlbook.plots.points import decision_regions, predict_grid, scatter_classes
from mlbook.plots.style import INK, WIDTH


def make_panel_pair(
    titles: Sequence[str], xlabel: str, ylabel: str
) -> np.ndarray:
    """Return two titled panels that share their axes."""
    _, axes = plt.subplots(
        1, 2, figsize=(WIDTH, 3.2), sharex=True, sharey=True
    )
    for ax, title in zip(axes, titles, strict=True):
        ax.set(title=title, xlabel=xlabel)
    axes[0].set(ylabel=ylabel)
    return axes


def show_boundaries(
    X: np.ndarray, y: np.ndarray, predictors: dict[str, Callable]
) -> None:
    """Draw the regions of two titled models, under the training points."""
    axes = make_panel_pair(list(predictors), "x₁", "x₂")
    for ax, predict in zip(axes, predictors.values(), strict=True):
        decision_regions(ax, predict, X, steps=120)
        scatter_classes(ax, X, y, s=18)
    plt.show()


def show_probabilities(
    X: np.ndarray,
    y: np.ndarray,
    label_model: Any,
    proba_model: Any,
    points: np.ndarray,
) -> None:
    """Draw one model's labels and another's probabilities, with A and B."""
    left, right = axes = make_panel_pair(
        ["Labels only", "Probabilities"], "x₁", "x₂"
    )
    decision_regions(left, label_model.predict, X, steps=120)
    y_prob, x1, x2 = predict_grid(
        lambda grid: proba_model.predict_proba(grid)[:, 1], X, steps=60
    )
    lines = right.contour(
        x1,
        x2,
        y_prob,
        [0.1, 0.5, 0.9],
        colors=INK,
        linewidths=1,
        linestyles=[":", "-", ":"],
    )
    for level, path in zip([0.1, 0.5, 0.9], lines.get_paths(), strict=True):
        end = path.vertices[path.vertices[:, 0].argmax()]
        right.annotate(
            f"{level}", end, (3, 0), textcoords="offset points", va="center"
        )
    for ax in axes:
        scatter_classes(ax, X, y, s=16, alpha=0.45)
        ax.scatter(*points.T, s=210, c="white", ec=INK, zorder=4)
        for name, (a, b) in zip("AB", points, strict=True):
            ax.text(a, b, name, ha="center", va="center_baseline", zorder=5)
    plt.show()


def show_generated(
    real: tuple[np.ndarray, np.ndarray],
    generated: tuple[np.ndarray, np.ndarray],
    names: Sequence[str],
) -> None:
    """Draw measured petals beside those sampled from a model."""
    left, right = make_panel_pair(
        ["Measured", "Generated"], "Petal length (cm)", "Petal width (cm)"
    )
    scatter_classes(left, *real, names=names, s=24)
    scatter_classes(right, *generated, s=24)
    left.figure.legend(loc="outside upper center", ncols=3)
    plt.show()
