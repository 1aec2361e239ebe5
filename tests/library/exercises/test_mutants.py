"""Each check rejects every mutant of its solution that is not recorded as equivalent."""

import tomllib
from pathlib import Path

import pytest

from library.exercises.discovery import EXERCISES, load_check_options
from library.exercises.mutation import generate_mutants
from mlbook.exercises.checking import run_check

EQUIVALENT_MUTANTS = tomllib.loads(
    Path(__file__).with_name("equivalent_mutants.toml").read_text(encoding="utf-8")
)


def find_surviving_mutants(exercise):
    options = load_check_options(exercise)
    # Most mutants fail a written case, which is much faster than the whole check.
    written_only = options | {"generated_cases": (), "held_out_cases": ()}
    mutants = list(generate_mutants(exercise.solution))
    assert mutants
    return {
        changed_line
        for changed_line, mutant in mutants
        if run_check(mutant, **written_only).passed and run_check(mutant, **options).passed
    }


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("exercise_id", EXERCISES)
def test_only_equivalent_mutants_survive(exercise_id):
    expected = set(EQUIVALENT_MUTANTS.get(exercise_id, {}))
    assert find_surviving_mutants(EXERCISES[exercise_id]) == expected


def test_each_equivalent_mutant_has_an_exercise_and_a_reason():
    assert EQUIVALENT_MUTANTS.keys() <= EXERCISES.keys()
    assert all(reason for table in EQUIVALENT_MUTANTS.values() for reason in table.values())
