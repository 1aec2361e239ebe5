"""Generated cases: sampling, recording, and how a check reports them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from library.exercises.discovery import load_check, load_check_options
from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import CaseRejectedError, Sampler, assume, assume_unique_minimum


def sum_values(values):
    return sum(values)


def draw_sum_case(sampler):
    values = sampler.draw_integers(sampler.draw_integer(1, 6), -3, 3).tolist()
    assume(values[0] != 0)
    return (values,)


def create_exercise(solution=sum_values, generator=draw_sum_case):
    cases = [([1, 2, 3, 4],), ([5, 5],), ([2, 0, 7],)]
    return exercise(cases=cases, mistakes={"That is the maximum.": max}, generator=generator)(
        solution
    )


def test_the_count_includes_written_and_generated_cases():
    assert (
        str(load_check(create_exercise())(sum)) == "Correct! sum_values passed all 53 of the cases."
    )


def test_generated_cases_are_distinct_and_meet_the_assumptions():
    options = load_check_options(create_exercise())
    inputs = [tuple(c.arguments[0]) for c in options["generated_cases"] + options["held_out_cases"]]
    assert len(set(inputs)) == 50
    assert all(values[0] != 0 for values in inputs)


@pytest.mark.parametrize("min_length", [1, 2, 3])
def test_the_smallest_failing_case_is_shown(min_length):
    verdict = load_check(create_exercise())(lambda v: sum(v) + (len(v) >= min_length))
    assert str(verdict).splitlines()[1].count(",") + 1 == min_length


@pytest.mark.parametrize("generator", [None, draw_sum_case])
def test_a_modified_argument_is_named(generator):
    def sort_then_sum(values):
        values.sort()
        return sum(values)

    verdict = load_check(create_exercise(generator=generator))(sort_then_sum)
    assert not verdict.passed
    assert "Your function modified its argument values." in str(verdict)


def test_an_argument_may_be_modified_if_the_solution_modifies_it():
    def pop_value(values):
        return values.pop()

    assert load_check(create_exercise(pop_value))(pop_value).passed


def test_drawing_from_a_random_generator_is_not_a_modification():
    cases = [(np.random.default_rng(seed),) for seed in range(3)]

    @exercise(cases=cases, mistakes={"Use rng.": lambda rng: 0})
    def draw_uniform(rng):
        return rng.random()

    assert "in_place" not in load_check_options(draw_uniform)
    assert load_check(draw_uniform)(lambda rng: rng.uniform()).passed


@pytest.mark.parametrize(
    ("generator", "cause"),
    [
        (lambda sampler: [1], "must return a tuple"),
        (lambda sampler: ([1],), "gave 1 distinct cases in 2000 draws"),
        (lambda sampler: assume(False), "gave 0 distinct cases"),
        (lambda sampler: (["a"],), r"fails on the generated arguments \(\['a'\],\) with TypeError"),
    ],
)
def test_an_invalid_generator_is_reported_with_its_location(generator, cause):
    with pytest.raises(
        ValueError, match=rf"test_generation.py:\d+: exercise sum_values: .*{cause}"
    ):
        create_exercise(generator=generator)._repr_mimebundle_()


def test_a_tied_minimum_is_rejected():
    assume_unique_minimum([[1, 2, 2], [3, 0, 3]])
    with pytest.raises(CaseRejectedError):
        assume_unique_minimum([[1, 2, 2], [0.1 + 0.2, 0.3, 3]])


@given(st.text("abc"), st.integers(3, 8))
def test_sampled_values_meet_their_constraints(seed, length):
    sampler = Sampler(seed)
    assert set(sampler.draw_floats(length, -1, 0.5)) <= {-1, -0.5, 0, 0.5}
    assert sorted(sampler.draw_permutation(length)) == list(range(length))
    assert set(sampler.draw_labels(length, 3)) == {0, 1, 2}
    distributions = sampler.draw_distributions(2, length)
    assert distributions.min() >= 0
    assert distributions.sum(axis=1).tolist() == [1, 1]
