"""Figures for "Gradient descent"."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from mlbook.plots.style import GRAY, INK, ORANGE, WIDTH
from mlbook.supervised.line import add_dummy_feature, solve_normal_equations

AXIS_LABELS: dict = {"xlabel": "Intercept b", "ylabel": "Weight w"}


def compute_contours(X: np.ndarray, y: np.ndarray) -> list[np.ndarray]:
    """Return ellipses of equal squared error, each as rows of b and of w."""
    A = add_dummy_feature(X)
    eigenvalues, eigenvectors = np.linalg.eigh(A.T @ A / len(A))
    angle = np.linspace(0, 2 * np.pi, 121)
    ellipse = (
        eigenvectors / np.sqrt(eigenvalues) @ [np.cos(angle), np.sin(angle)]
    )
    theta_best = solve_normal_equations(X, y)[:, None]
    return [
        theta_best + radius * ellipse for radius in (0.4, 1, 2, 3.5, 5.5, 8)
    ]


def draw_path(
    ax: Axes, X: np.ndarray, y: np.ndarray, path: Sequence, title: str
) -> None:
    """Draw the steps of a descent over the contours of its loss."""
    for ellipse in compute_contours(X, y):
        ax.plot(*ellipse, "-", color=GRAY, linewidth=0.7)
    thetas = np.array([step.theta for step in path])
    ax.plot(*thetas.T, ".-", color=ORANGE, linewidth=1.2, markersize=4)
    ax.plot(*solve_normal_equations(X, y), "x", color=INK, markersize=8)
    ax.set(title=title, aspect="equal", **AXIS_LABELS)


def show_paths(
    runs: dict[str, tuple[np.ndarray, Sequence]],
    y: np.ndarray,
    limits: dict,
) -> None:
    """Draw each (X, path) in a panel of its own, under its title."""
    _, axes = plt.subplots(1, len(runs), figsize=(WIDTH, 2.9))
    for ax, (title, (X, path)) in zip(axes, runs.items(), strict=True):
        draw_path(ax, X, y, path, title)
        ax.set(**limits)
    plt.show()


def show_excess_losses(losses: dict[str, np.ndarray], min_loss: float) -> None:
    """Draw how far each run is above min_loss, epoch by epoch."""
    _, ax = plt.subplots(figsize=(WIDTH, 3.6))
    for name, history in losses.items():
        ax.semilogy(history - min_loss, label=name)
    ax.set(xlabel="Epoch", ylabel="Loss above the minimum")
    ax.legend(ncols=2)
    plt.show()


def show_plateaus(losses: dict[float, list[float]]) -> None:
    """Draw the loss at each step, for descents from several starts."""
    _, ax = plt.subplots(figsize=(WIDTH, 3.3))
    for start, history in losses.items():
        ax.plot(history, label=np.format_float_positional(start, trim="-"))
    ax.set(xlabel="Step", ylabel="Loss", ylim=(0, None))
    ax.legend(title="Both weights start at", ncols=4, loc="lower center")
    plt.show()
