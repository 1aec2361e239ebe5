from base64 import b64decode
from io import BytesIO

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from mlbook.plots.frames import Frame, Panel, pack_frames, round_coordinates
from mlbook.plots.grids import Heatmap, Image, Regions, encode_runs
from mlbook.plots.interactive import Choice, Slider, interactive
from mlbook.plots.marks import Area, Band, Bars, Line, Points, Text


def get_views(*panels):
    spec = pack_frames([Frame(panel) for panel in panels])
    return [spec["pool"][frame["panels"][0]["view"]] for frame in spec["frames"]]


def get_columns(name, *marks):
    spec = pack_frames([Frame(Panel(mark)) for mark in marks])
    pool = spec["pool"]
    return [pool[pool[f["panels"][0]["marks"][0]]["data"][name]] for f in spec["frames"]]


def make_product_figure(**options):
    def draw(k, case):
        return Frame(Panel(Points(k, k)), readouts={"Text": case * k})

    k, case = Slider("Times", [1, 2, 3], start=2), Choice("Case", ["a", "b"])
    return interactive(draw, k=k, case=case, **options)


def test_the_last_control_changes_fastest_and_output_repeats():
    figure = make_product_figure()
    texts = [frame["readouts"][0] for frame in figure.spec["frames"]]
    assert texts == ["a", "b", "aa", "bb", "aaa", "bbb"]
    assert figure._repr_mimebundle_() == make_product_figure()._repr_mimebundle_()
    assert "Text:\xa0aa " in figure.svg


def test_the_author_can_pick_the_still():
    assert "Text:\xa0bbb " in make_product_figure(still={"k": 3, "case": "b"}).svg


def test_areas_take_no_dashes_from_the_style(monkeypatch):
    # Matplotlib 3.10 cannot draw a dashed outline of no width.
    fills = []
    monkeypatch.setattr(
        "matplotlib.axes.Axes.fill", lambda *args, **style: fills.append(style["ls"])
    )
    frame = Frame(Panel(*[Area([0, 1, 1], [0, 0, k]) for k in (1, 2)]))
    interactive(lambda k: frame, k=Slider("k", [1, 2]))
    assert fills == ["-", "-"]


def test_dollar_signs_start_no_formula():
    text = r"$\nonsense$"
    marks = Text(0, 0, text), Bars([text], [1], label=text)
    frame = Frame(Panel(*marks, title=text, xlabel=text), readouts={text: text})
    # Read as a formula, any of the seven would raise. Text marks are saved as outlines alone.
    assert interactive(lambda k: frame, k=Slider("k", [1, 2])).svg.count(text) == 6


def test_an_array_that_repeats_is_stored_once():
    x = np.arange(50) / 4
    spec = pack_frames([Frame(Panel(Points(x, x, x > cut))) for cut in range(9)])
    assert spec["pool"].count(x.tolist()) == 1


def test_limits_hold_every_frame_unless_given():
    first, second, explicit = get_views(
        Panel(Points(0, 0)), Panel(Points(10, 0)), Panel(Points(99, 0), xlim=(1, 2))
    )
    assert first["x"]["lim"] == second["x"]["lim"] == [-0.5, 10.5]
    assert explicit["x"]["lim"] == [1, 2]


def test_bars_stand_on_the_axis_and_names_read_downward():
    (view,) = get_views(Panel(Bars(["a", "b"], [3, 4], horizontal=True)))
    assert view["x"]["lim"][0] == 0
    assert view["y"]["ticks"] == [[0, "a"], [1, "b"]]
    assert view["y"]["lim"][0] > view["y"]["lim"][1]


def test_a_matrix_has_row_zero_on_top_and_a_map_does_not():
    assert get_views(Panel(Heatmap(np.eye(2))))[0]["y"]["lim"] == [1.5, -0.5]
    assert get_views(Panel(Regions(np.eye(2), [0, 1], [0, 1])))[0]["y"]["lim"] == [-0.5, 1.5]


def test_shades_mean_the_same_in_every_frame():
    assert get_columns("runs", Heatmap([[0, 1]]), Heatmap([[0, 2]])) == [
        [0, 1, 10, 1],
        [0, 1, 20, 1],
    ]
    assert get_columns("runs", Heatmap([[0, 5]], diverging=True)) == [[10, 1, 20, 1]]


@pytest.mark.parametrize(
    ("image", "expected"),
    [
        (Image([[0, 16]], limits=(16, 0)), [[255, 0]]),
        (Image([[[0, 0.2, 1]]]), [[[0, 51, 255]]]),
        (Image([[[10, 20, 30]]]), [[[10, 20, 30]]]),
    ],
)
def test_pixels(image, expected):
    (png,) = get_columns("png", image)
    assert np.asarray(PIL.Image.open(BytesIO(b64decode(png)))).tolist() == expected


@given(arrays(int, (4, 5), elements=st.integers(-1, 2)))
def test_run_length_encoding_is_lossless(cells):
    packed = encode_runs(cells)
    np.testing.assert_array_equal(np.repeat(packed[::2], packed[1::2]), cells.ravel())


@given(st.floats(-1e6, 1e6), st.floats(1e-4, 1e6))
def test_rounding_moves_no_point_by_a_pixel(offset, value_range):
    numbers = offset + value_range * np.linspace(0, 1, 7)
    assert np.abs(round_coordinates(numbers) - numbers).max() < value_range / 1000


def test_slider_labels_are_short_and_distinct():
    assert Slider("x", np.arange(-0.3, 0.15, 0.1)).labels == ["−0.3", "−0.2", "−0.1", "0", "0.1"]
    assert Slider("x", [1.0001, 1.0002]).labels == ["1.0001", "1.0002"]
    assert Slider("x", [1e-12, 1.0]).labels == ["1e−12", "1"]
    assert Slider("x", np.linspace(0, 1, 11), start=0.3, format="{:.0%}").labels[3] == "30%"


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Line([1, 2], [1, np.nan]), "Line: y holds NaN"),
        (lambda: Points([1, 2], [1, 2, 3]), "Points: needs 1-D arrays of one length"),
        (lambda: Band([1, 2], [1], [1, 2]), "Band: needs 1-D arrays of one length"),
        (lambda: Points(1, 1, 0.5), "integers"),
        (lambda: Points(1, 1, color="pink"), "use a color from"),
        (lambda: Heatmap([[np.inf]]), "NaN or infinity"),
        (lambda: Regions(np.eye(3), [1, 2, 4]), "evenly spaced"),
        (lambda: get_views(Panel(Points(1, 0), ylog=True)), "positive"),
        (lambda: get_views(Panel(xlim=(1, 1))), "xlim cannot be"),
        (lambda: pack_frames([Frame(Panel()), Frame(Panel(), Panel())]), "same number of panels"),
        (lambda: Slider("k", [1, 2], start=3), "3 is not a value of 'k'"),
        (lambda: interactive(print, k=Slider("k", range(2001))), "2001 frames"),
        (lambda: interactive(lambda k: Points(k, np.nan), k=Slider("k", [4, 5])), "where k=4"),
    ],
)
def test_bad_input_is_named(build, message):
    with pytest.raises(ValueError, match=message):
        build()
