"""Plausible wrong answers that a few written cases do not detect."""

import math

import numpy as np
import pytest

from library.exercises.discovery import EXERCISES, load_check


def choose_degree_by_total_error(degrees, train_errors, valid_errors):
    return degrees[np.argmin(train_errors + valid_errors)]


def count_trees_without_reset(losses, patience):
    best_index, failure_count = 0, 0
    for index in range(1, len(losses)):
        if losses[index] < losses[best_index]:
            best_index = index
        else:
            failure_count += 1
        if failure_count >= patience:
            break
    return best_index + 1


def count_trials_by_floor_plus_one(share, chance):
    return int(math.log(1 - chance) / math.log(1 - share)) + 1


def select_with_wrong_axis_length(errors):
    means = errors.mean(axis=1)
    margin = errors[means.argmin()].std() / np.sqrt(len(errors))
    return np.flatnonzero(means <= means.min() + margin)[0]


def clip_by_largest_entry(gradient, limit):
    if np.abs(gradient).max() <= limit:
        return gradient
    return gradient * limit / np.linalg.norm(gradient)


def shuffle_in_place(X, columns, order):
    X[:, columns] = X[order][:, columns]
    return X


@pytest.mark.parametrize(
    ("exercise_id", "wrong_answer"),
    [
        ("generalization.choose_degree", choose_degree_by_total_error),
        ("boosting.trees_kept", count_trees_without_reset),
        ("model_selection.tries_needed", count_trials_by_floor_plus_one),
        ("model_selection.simplest_good", select_with_wrong_axis_length),
        ("gradient_descent.clipped", clip_by_largest_entry),
        ("explanation_and_fairness.shuffle_together", shuffle_in_place),
    ],
)
def test_a_wrong_answer_fails(exercise_id, wrong_answer):
    exercise = EXERCISES[exercise_id]
    for case in exercise.cases:
        copies = [np.copy(a) if isinstance(a, np.ndarray) else a for a in case]
        np.testing.assert_allclose(wrong_answer(*copies), exercise(*case))
    assert not load_check(exercise)(wrong_answer).passed


def test_copying_each_printed_expected_value_does_not_pass():
    check = load_check(EXERCISES["decision_trees.entropy"])
    table = {}
    for _ in range(100):
        verdict = check(lambda y: table.get(repr(y), -1))
        assert not verdict.passed
        _, input_line, expected_line, *_ = str(verdict).splitlines()
        if "not shown" in expected_line:
            break
        table[input_line.partition("y = ")[2]] = float(expected_line.removeprefix("Expected:"))
    assert len(table) > 40
    assert "not shown" in str(verdict)
