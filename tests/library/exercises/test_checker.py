import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from mlbook.exercises.authoring import MIME_TYPE, exercise
from mlbook.exercises.checking import compare_results
from mlbook.exercises.literals import LiteralWriter

TOLERANCE = 1e-9


@exercise(
    cases=[
        (np.array([1, 0]), np.array([1, 1])),
        (np.array([1, 0, 1]), np.array([1, 0, 0])),
        (np.array(["a"]), np.array(["b"])),
    ],
    mistakes={
        "That is the count.": lambda y, p: np.sum(y == p),
        "Compare item by item.": lambda y, p: 1.0 if y == p else 0.0,
    },
)
def accuracy(y, predicted):
    return np.mean(y == predicted)


def square(x):
    return math.pow(x, 2)


def is_lowest(result, f, points):
    if f(result) > min(map(f, points)) + TOLERANCE:
        return "Another point is lower."


@exercise(
    cases=[(square, [-1, 1, 3]), (np.cos, [0, 3]), (lambda x: -x, [1, 2]), (lambda x: x, [1, 2])],
    mistakes={"That is the highest.": lambda f, points: max(points, key=f)},
    judge=is_lowest,
)
def lowest(f, points):
    return min(points, key=f)


def check(task, function):
    names = {task.name: function}
    published = task._repr_mimebundle_()[MIME_TYPE]
    exec(published["setup"], names)
    assert set(names) == {task.name, f"check_{task.name}", "__builtins__"}
    return eval(published["call"], names)


def test_an_exercise_is_still_its_function():
    assert accuracy(np.array([1, 2]), np.array([1, 3])) == 0.5
    assert accuracy._repr_mimebundle_()["text/plain"] == "<exercise accuracy>"


def test_the_check_holds_neither_solution_nor_mistakes():
    assert "np.mean" not in accuracy.setup
    assert "np.sum" not in accuracy.setup
    assert "int64" not in accuracy.setup


def test_another_right_implementation_passes():
    assert check(accuracy, lambda y, p: 1 - sum(map(int, y != p)) / len(y)).passed


def test_a_failure_gives_input_expected_got_and_hint():
    verdict = check(accuracy, lambda y, p: (y == p).sum())
    assert str(verdict) == repr(verdict)
    assert str(verdict).splitlines() == [
        "Not yet: accuracy failed 2 of the 3 cases.",
        "Input:    y = array([1, 0])",
        "          predicted = array([1, 1])",
        "Expected: 0.5",
        "Got:      1",
        "Hint: That is the count.",
    ]


def test_a_chance_match_earns_no_hint():
    assert "Hint" not in str(check(accuracy, lambda y, p: 1))


def test_an_exception_is_reported_with_its_input_and_line():
    names = {}
    exec("def f(y, p):\n    return y[5]", names)
    message = str(check(accuracy, names["f"]))
    assert "IndexError" in message
    assert "line 2 of your code" in message
    assert "y = array([1, 0])" in message


@pytest.mark.parametrize("task", [accuracy, lowest])
@pytest.mark.parametrize(
    "wrong", [None, np.nan, np.inf, "0.5", [[1], []], {}, object(), np.ones((2, 2)), 10**400, len]
)
def test_no_result_makes_the_check_raise(task, wrong):
    assert not check(task, lambda a, b: wrong).passed
    assert not check(task, wrong).passed


def test_each_call_gets_fresh_inputs():
    def destructive(y, p):
        y[:] = y[0]
        return -1

    assert "y = array([1, 0])" in str(check(accuracy, destructive))


def test_a_judge_accepts_any_right_answer():
    assert check(lowest, lambda f, points: min(reversed(points), key=f)).passed
    message = str(check(lowest, lambda f, points: max(points, key=f)))
    assert "Another point is lower.\nHint: That is the highest." in message


@pytest.mark.parametrize(("at_one", "source"), [(-1, "lambda x: -x"), (1, "lambda x: x")])
def test_a_lambda_among_the_inputs_is_quoted(at_one, source):
    def wrong_once(f, points):
        return (max if points == [1, 2] and f(1) == at_one else min)(points, key=f)

    assert f"Input:    f = {source}\n" in str(check(lowest, wrong_once))


@pytest.mark.parametrize(
    ("actual", "expected", "agree"),
    [
        ([[1, 2]], np.array([[1.0, 2.0]]), True),
        (0.1 + 0.2, 0.3, True),
        (np.array(3), 3, True),
        ([np.True_, np.str_("a")], (True, "a"), True),
        (Counter("aab"), {"a": 2, "b": 1}, True),
        ({frozenset("ab"), 0.1 + 0.2}, {frozenset("ba"), 0.3}, True),
        (-np.inf, -np.inf, True),
        (1e300, np.inf, False),
        (np.nan, 0.0, False),
        (10_000_001, 10_000_000, False),
        (np.array([3]), 3, False),
        (np.ones((2, 1)), np.ones(2), False),
        (np.empty((0, 2)), np.empty(0), False),
        ("ab", ["a", "b"], False),
        ({"a": 1, "b": 0}, {"a": 1}, False),
        (0, None, False),
    ],
)
def test_compare_results(actual, expected, agree):
    assert compare_results(actual, expected) is agree


def test_a_tolerance_widens_the_check():
    assert compare_results(0.501, 0.5, tolerance=0.01)
    assert not compare_results(0.501, 0.5)


DTYPES = st.sampled_from([int, float, bool, np.uint8, np.float32, "U3"])
ARRAYS = arrays.arrays(DTYPES, arrays.array_shapes(min_dims=0, min_side=0))
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text() | st.frozensets(st.text()) | ARRAYS,
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@given(VALUES)
def test_a_written_value_reads_back_exactly(value):
    again = eval(LiteralWriter(__name__).write(value), {"np": np})
    assert type(again) is type(value)
    assert compare_results(again, value, tolerance=0)


def test_a_seeded_generator_can_be_an_argument():
    assert LiteralWriter(__name__).write(np.random.default_rng(7)) == "np.random.default_rng(7)"


def leaky_judge(result, x):
    return None if result == accuracy(x, x) else "No."


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cases": [(1,)]}, "three cases"),
        ({"cases": [1, 2, 3]}, "tuple of arguments"),
        ({"mistakes": {}}, "one known mistake"),
        ({"cases": [(1,), (2,), ("a",)]}, "fails on case 3"),
        ({"judge": leaky_judge}, "give away the solution of accuracy"),
    ],
)
def test_an_authors_error_names_its_location(options, cause):
    defaults = {"cases": [(1,), (2,), (3,)], "mistakes": {"Twice.": lambda x: 2 * x}}
    with pytest.raises(ValueError, match=rf"test_checker.py:\d+: exercise square: .*{cause}"):
        exercise(**defaults | options)(square)._repr_mimebundle_()
