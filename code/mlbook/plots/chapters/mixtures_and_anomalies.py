"""Figures for "Mixtures and anomalies"."""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np

from mlbook.plots.points import predict_grid
from mlbook.plots.style import BLUE, GRAY, INK, ORANGE, WIDTH


def compute_ellipse(mean: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Return x and y of the curve two standard deviations from the mean."""
    angle = np.linspace(0, 2 * np.pi, 41)
    circle = np.array([np.cos(angle), np.sin(angle)])
    return mean[:, None] + 2 * np.linalg.cholesky(covariance) @ circle


def show_components(lengths: np.ndarray, log_joint: Callable) -> None:
    """Draw two weighted Gaussians, and their responsibilities below."""
    _, (top, bottom) = plt.subplots(
        2, sharex=True, figsize=(WIDTH, 4.2), height_ratios=[2, 1]
    )
    x = np.linspace(168, 236, 137)
    densities = np.exp(log_joint(x[:, None]))
    total = densities.sum(axis=1)
    bins = np.arange(168.5, 236, 3).tolist()
    top.hist(lengths, bins, density=True, color=GRAY, alpha=0.25)
    top.plot(x, total, "-", color=INK, linewidth=1.2, label="Sum")
    styles = [("Short", BLUE, "--"), ("Long", ORANGE, ":")]
    for density, (name, color, dash) in zip(densities.T, styles, strict=True):
        top.plot(x, density, dash, color=color, linewidth=2.6, label=name)
        bottom.plot(x, density / total, dash, color=color, linewidth=2.6)
    top.set(ylabel="Density")
    top.legend()
    bottom.set(xlabel="Flipper length (mm)", ylabel="Responsibility")
    plt.show()


def show_held_out(scores: dict[int, np.ndarray]) -> None:
    """Draw each k's mean log density on training and held-out rows."""
    _, ax = plt.subplots(figsize=(WIDTH, 3))
    train_scores, validation_scores = np.transpose(list(scores.values()))
    ax.plot(list(scores), train_scores, "o-", label="Training birds")
    ax.plot(list(scores), validation_scores, "s--", label="Held-out birds")
    ax.set(xlabel="Components k", ylabel="Mean log density")
    ax.set_xticks(list(scores))
    ax.legend()
    plt.show()


def show_anomaly(
    X: np.ndarray, log_density: Callable, cutoff: float, anomaly: np.ndarray
) -> None:
    """Draw the samples, the density contour at cutoff, and an anomaly."""
    _, ax = plt.subplots()
    values, x, y = predict_grid(log_density, X, steps=90, margin=0.12)
    ax.contourf(x, y, values, [cutoff, np.inf], colors=[BLUE], alpha=0.12)
    ax.contour(x, y, values, [cutoff], colors=[BLUE], linestyles="-")
    ax.scatter(X[:, 0], X[:, 1], s=12, color=GRAY, linewidths=0)
    ax.plot(*anomaly.T, "*", color=ORANGE, markersize=15, mec=INK, mew=0.6)
    ax.set(xlabel="Flipper length (mm)", ylabel="Bill depth (mm)")
    plt.show()


def show_gains(results: dict[str, np.ndarray]) -> None:
    """Join each trial's accuracy before self-training to that after."""
    _, axes = plt.subplots(1, 2, figsize=(WIDTH, 3.3), sharey=True)
    for ax, (title, accuracies) in zip(axes, results.items(), strict=True):
        ax.plot(accuracies.T, "o-", color=BLUE, alpha=0.6, linewidth=1.2)
        ax.set(title=title, xlim=(-0.3, 1.3))
        ax.set_xticks([0, 1], ["Labels\nalone", "Self-\ntrained"])
    axes[0].set(ylabel="Test accuracy")
    plt.show()
