"""Figures for "Neural networks"."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise, product

import matplotlib.pyplot as plt
import numpy as np

from mlbook.plots.points import decision_regions, scatter_classes
from mlbook.plots.style import BLUE, GRAY, INK, ORANGE, WIDTH

AXES = {"xlabel": "First feature", "ylabel": "Second feature"}


def show_boundary(predict: Callable, X: np.ndarray, y: np.ndarray) -> None:
    """Draw labeled points over a classifier's regions."""
    _, ax = plt.subplots(figsize=(WIDTH, 3.6))
    decision_regions(ax, predict, X)
    scatter_classes(ax, X, y, s=26)
    ax.set(**AXES)
    plt.show()


def show_layers(sizes: Sequence[int], names: Sequence[str]) -> None:
    """Draw a circle for each unit and a line for each weight."""
    _, ax = plt.subplots(figsize=(WIDTH, 2.9))
    heights = [np.arange(size) - (size - 1) / 2 for size in sizes]
    for x, (left, right) in enumerate(pairwise(heights)):
        for endpoints in product(left, right):
            ax.plot([x, x + 1], endpoints, "-", color=GRAY, linewidth=0.8)
    top = max(sizes) / 2 + 0.2
    for x, (column, name) in enumerate(zip(heights, names, strict=True)):
        color = BLUE if 0 < x < len(sizes) - 1 else "white"
        ax.scatter(0 * column + x, column, 330, color, ec=INK, zorder=3)
        ax.text(x, top, name, ha="center")
    ax.set(xlim=(-0.4, len(sizes) - 0.6), ylim=(-top, top + 0.5))
    ax.set_axis_off()
    plt.show()


def show_graph(w: float, x: float, b: float) -> None:
    """Draw L = (wx + b)² as a graph, with its values and gradients."""
    z = w * x + b
    nodes = {
        "w": (0, 1, f"w = {w:g}", 2 * z * x),
        "x": (0, 0, f"x = {x:g}", 2 * z * w),
        "u": (1, 1, f"u = wx = {w * x:g}", 2 * z),
        "b": (1, 0, f"b = {b:g}", 2 * z),
        "z": (2.2, 0.5, f"z = u + b = {z:g}", 2 * z),
        "L": (3.5, 0.5, f"L = z · z = {z * z:g}", 1),
    }
    _, ax = plt.subplots(figsize=(WIDTH, 2.3))
    box = {"boxstyle": "round,pad=0.4", "fc": "white", "ec": BLUE}
    annotations = {}
    for name, (column, row, formula, gradient) in nodes.items():
        label = f"{formula}\ngradient {gradient:g}".replace("-", "−")
        annotations[name] = ax.text(
            column, row, label, ha="center", va="center", size=11, bbox=box
        )
    for source, result in zip("wxubz", "uuzzL", strict=True):
        arrow = {
            "arrowstyle": "-|>",
            "color": ORANGE,
            "patchA": annotations[source].get_bbox_patch(),
            "patchB": annotations[result].get_bbox_patch(),
        }
        ax.annotate("", nodes[result][:2], nodes[source][:2], arrowprops=arrow)
    ax.set(xlim=(-0.4, 4.05), ylim=(-0.35, 1.35))
    ax.set_axis_off()
    plt.show()


def show_misread(
    images: np.ndarray, y_true: np.ndarray, y_pred: np.ndarray
) -> None:
    """Draw up to ten digits, each with its label and the prediction."""
    n_columns = min(5, (len(images) + 1) // 2)
    _, axes = plt.subplots(2, n_columns, figsize=(WIDTH, 3))
    for ax in axes.flat:
        ax.set_axis_off()
    for ax, image, label, prediction in zip(
        axes.flat, images, y_true, y_pred, strict=False
    ):
        ax.imshow(image, cmap="gray_r", interpolation="none")
        ax.set_title(f"{label} read as {prediction}", size=11, weight="normal")
    plt.show()


def show_signals(signals: Mapping[str, Sequence[float]]) -> None:
    """Draw each layer's root mean square, for several initializations."""
    _, ax = plt.subplots(figsize=(WIDTH, 3.2))
    for name, rms_values in signals.items():
        ax.semilogy(rms_values, label=name)
    ax.set(xlabel="Layer", ylabel="Root mean square activation")
    ax.legend()
    plt.show()
