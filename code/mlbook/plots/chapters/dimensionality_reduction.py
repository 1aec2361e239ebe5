"""Figures for "Dimensionality reduction"."""

import matplotlib.pyplot as plt
import numpy as np

from mlbook.plots.points import scatter_classes
from mlbook.plots.style import COLORS, INK, WIDTH


def tile_images(rows: np.ndarray, columns: int) -> np.ndarray:
    """Return rows of 64 pixels as one image of 8 by 8 tiles."""
    tiles = np.pad(rows.reshape(-1, 8, 8), ((0, 0), (1, 1), (1, 1)))
    grid = tiles.reshape(-1, columns, 10, 10)
    return grid.swapaxes(1, 2).reshape(-1, columns * 10)


def show_components(mean: np.ndarray, components: np.ndarray) -> None:
    """Draw the mean digit and nine components, with their signs."""
    _, axes = plt.subplots(2, 5, figsize=(WIDTH, 3))
    axes[0, 0].imshow(mean.reshape(8, 8), cmap="gray_r", interpolation="none")
    axes[0, 0].set_title("Mean")
    top = np.abs(components).max()
    for j, ax in enumerate(axes.flat[1:]):
        pixels = components[j].reshape(8, 8)
        ax.imshow(pixels, "PuOr_r", vmin=-top, vmax=top, interpolation="none")
        for mark, is_large in (("+", pixels > 0.15), ("_", pixels < -0.15)):
            y, x = np.nonzero(is_large)
            ax.scatter(x, y, s=22, color="white", marker=mark, linewidths=1)
        ax.set_title(str(j + 1))
    for ax in axes.flat:
        ax.set_axis_off()
    plt.show()


def show_accuracies(ks: list[int], scores: dict[str, list[float]]) -> None:
    """Draw each method's accuracy against the number of features."""
    _, ax = plt.subplots(figsize=(WIDTH, 3.1))
    for (name, values), style in zip(
        scores.items(), ["o-", "s--"], strict=True
    ):
        ax.plot(ks, values, style, label=name)
    ax.set(xscale="log", ylim=(0, 1.03), ylabel="Test accuracy")
    ax.set(xlabel="Numbers kept for each digit")
    ax.set_xticks(ks, [str(k) for k in ks])
    ax.minorticks_off()
    ax.legend()
    plt.show()


def show_failures(cases: dict[str, tuple]) -> None:
    """Draw each (points, classes, direction), and its projections below."""
    _, axes = plt.subplots(
        2, 2, figsize=(WIDTH, 3.7), height_ratios=[5, 1], sharey="row"
    )
    for (top, bottom), title in zip(axes.T, cases, strict=True):
        X, classes, direction = cases[title]
        mean = X.mean(axis=0)
        scatter_classes(top, X, classes, s=22)
        top.axline(mean, mean + direction, color=INK, linestyle="--", lw=1.3)
        top.set(title=title, aspect="equal", xticks=[], yticks=[])
        top.set(xlim=(-4, 4), ylim=(-3.3, 3.3), xlabel="First feature")
        projections = np.c_[(X - mean) @ direction, classes]
        scatter_classes(bottom, projections, classes, s=22)
        bottom.set(xlabel="First component", ylim=(-0.8, 1.8), yticks=[])
    axes[0, 0].set(ylabel="Second feature")
    plt.show()


def show_digit_maps(maps: dict[str, np.ndarray], digits: np.ndarray) -> None:
    """Write each digit at its coordinates in two embeddings."""
    _, axes = plt.subplots(1, 2, figsize=(WIDTH, 3.5))
    for ax, (title, Z) in zip(axes, maps.items(), strict=True):
        for digit in range(10):
            x, y = Z[digits == digit].T
            ax.scatter(x, y, 40, COLORS[digit], marker=f"${digit}$", lw=0.3)
        ax.set(title=title, xticks=[], yticks=[], xlabel="First coordinate")
    axes[0].set(ylabel="Second coordinate")
    plt.show()


def show_distortions(maps: dict[str, np.ndarray], labels: np.ndarray) -> None:
    """Draw the true points above two embeddings, with equal aspect."""
    _, axes = plt.subplot_mosaic(
        "AA;BC", figsize=(WIDTH, 4.6), height_ratios=[2, 3]
    )
    for ax, (title, Z) in zip(axes.values(), maps.items(), strict=True):
        scatter_classes(ax, Z, labels, s=20, linewidths=0.2)
        ax.set(title=title, xticks=[], yticks=[])
        ax.set_aspect("equal", adjustable="datalim")
    plt.show()
