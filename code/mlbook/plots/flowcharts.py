"""Boxes and arrows, for the diagrams of Part I."""

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import FancyBboxPatch

from mlbook.plots.style import GRAY, INK, WIDTH

Point = tuple[float, float]


def tint(color: str) -> tuple[float, float, float]:
    """Return a pale, opaque color, so that nested shapes do not mix."""
    red, green, blue = (0.87 + 0.13 * channel for channel in to_rgb(color))
    return red, green, blue


def canvas(height: float) -> Axes:
    """Return blank axes, on which one unit is an inch."""
    _, ax = plt.subplots(figsize=(WIDTH, height))
    ax.set(xlim=(0, WIDTH), ylim=(0, height))
    ax.axis("off")
    return ax


def write(ax: Axes, position: Point, text: str, bold: bool = False) -> None:
    """Draw text centered on a position."""
    weight = "bold" if bold else "normal"
    ax.text(
        *position, text, ha="center", va="center", weight=weight, size=11.5
    )


def box(
    ax: Axes, position: Point, size: Point, text: str = "", color: str = GRAY
) -> None:
    """Draw a tinted box that is centered on a position."""
    (x, y), (width, height) = position, size
    ax.add_patch(
        FancyBboxPatch(
            (x - width / 2, y - height / 2),
            width,
            height,
            boxstyle="round,pad=0,rounding_size=0.08",
            facecolor=tint(color),
            edgecolor=color,
        )
    )
    write(ax, position, text)


def arrow(ax: Axes, start: Point, end: Point, bend: float = 0) -> None:
    """Draw an arrow, straight or bent."""
    style = {
        "arrowstyle": "-|>",
        "color": INK,
        "connectionstyle": f"arc3,rad={bend}",
    }
    ax.annotate("", end, start, arrowprops=style)
