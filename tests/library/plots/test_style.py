import nbformat
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from mlbook.plots.interactive import FIGURE_MIME
from mlbook.plots.points import decision_regions, predict_grid, scatter_classes
from mlbook.plots.style import COLORS, LINESTYLES, MARKERS
from support.notebook_runs import execute_notebook

X = np.array([[0.0, 0.0], [1.0, 5.0], [2.0, 10.0]])


@pytest.mark.parametrize("color", COLORS)
def test_every_color_has_a_contrast_of_three_on_white(color):
    rgb = np.array(to_rgb(color))
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    assert 1.05 / (linear @ [0.2126, 0.7152, 0.0722] + 0.05) >= 3


def test_every_class_has_its_own_color_and_marker():
    assert len(set(COLORS)) == len(set(MARKERS)) == len(LINESTYLES) == 10


def test_a_kernel_shows_the_same_svg_each_time_and_the_frames_of_a_figure(
    monkeypatch, pytestconfig
):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath / "code"))
    monkeypatch.delenv("MPLBACKEND", raising=False)
    plot = "plt.plot([1, 2]); plt.show()"
    cells = [
        "from mlbook.plots.style import use_style\nuse_style()\nimport matplotlib.pyplot as plt",
        plot,
        plot,
        "from mlbook.plots.interactive import *\nfrom mlbook.plots.frames import *\n"
        "interactive(lambda k: Frame(Panel()), k=Slider('k', [1, 2]))",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    setup, first, second, figure = (c.outputs for c in execute_notebook(notebook).cells)
    assert setup == []
    assert first == second
    assert set(first[0].data) == {"image/svg+xml", "text/plain"}
    assert "dc:date" not in first[0].data["image/svg+xml"]
    assert COLORS[0] in first[0].data["image/svg+xml"]
    assert set(figure[0].data) == {FIGURE_MIME, "image/svg+xml", "text/plain"}


def test_a_class_keeps_its_color_and_name_when_others_are_absent():
    ax = Figure().subplots()
    scatter_classes(ax, X, [2, 0, 2], names=["a", "b", "c"])
    assert [c.get_label() for c in ax.collections] == ["a", "c"]
    assert tuple(ax.collections[1].get_facecolor()[0, :3]) == to_rgb(COLORS[2])
    np.testing.assert_array_equal(ax.collections[1].get_offsets(), X[[0, 2]])


def test_grid_rows_follow_y():
    values, x, y = predict_grid(lambda points: points @ [1, 100], X, steps=4)
    np.testing.assert_allclose(values, x + 100 * y[:, None])


def test_regions_meet_where_the_prediction_changes():
    ax = Figure().subplots()
    decision_regions(ax, lambda points: points[:, 0] > 1.5, X)
    np.testing.assert_allclose(ax.collections[1].get_paths()[0].vertices[:, 0], 1.5, atol=0.02)
