"""Exercises for "Rules and experience"."""

import numpy as np

from mlbook.exercises.authoring import exercise
from mlbook.exercises.sampling import Sampler, assume


def draw_line_through_case(sampler: Sampler) -> tuple:
    x1, y1, x2, y2 = sampler.draw_integers(4, -5, 5).tolist()
    assume(x1 != x2)
    return x1, y1, x2, y2


@exercise(
    cases=[(0, 32, 100, 212), (10, 50, 20, 68), (3, 1, 1, 7)],
    mistakes={
        "The slope is upside down. Divide the change in y by the change "
        "in x.": lambda x1, y1, x2, y2: (
            (x2 - x1) / (y2 - y1),
            y1 - x1 * (x2 - x1) / (y2 - y1),
        ),
        "The intercept is the height at x = 0, which need not be y1.": (
            lambda x1, y1, x2, y2: ((y2 - y1) / (x2 - x1), y1)
        ),
    },
    generator=draw_line_through_case,
)
def line_through(
    x1: float, y1: float, x2: float, y2: float
) -> tuple[float, float]:
    """Return (slope, intercept) of the line through two points."""
    slope = (y2 - y1) / (x2 - x1)
    return slope, y1 - slope * x1


def draw_count_mistakes_case(sampler: Sampler) -> tuple:
    sample_count = sampler.draw_integer(1, 9)
    return sampler.draw_integers(sample_count, 0, 1), sampler.draw_integers(
        sample_count, 0, 1
    )


@exercise(
    cases=[
        (np.array([1, 1, 1, 0]), np.array([0, 0, 1, 1])),
        (np.array([0, 0, 0, 1]), np.array([1, 1, 1, 1])),
        (np.array([1, 0]), np.array([1, 0])),
    ],
    mistakes={
        "Those are the right counts in the wrong order.": (
            lambda y, predicted: (np.sum(predicted > y), np.sum(predicted < y))
        ),
        "Those are proportions. Count the messages.": lambda y, predicted: (
            np.mean(predicted < y),
            np.mean(predicted > y),
        ),
    },
    generator=draw_count_mistakes_case,
)
def count_mistakes(y: np.ndarray, predicted: np.ndarray) -> tuple[int, int]:
    """Return (spam let through, ham blocked). Spam is 1, and ham 0."""
    is_false_negative = (y == 1) & (predicted == 0)
    is_false_positive = (y == 0) & (predicted == 1)
    return int(is_false_negative.sum()), int(is_false_positive.sum())


def draw_spam_share_case(sampler: Sampler) -> tuple:
    vocabulary = ["free", "re", "win", "hi"]
    word = sampler.draw_choice(vocabulary)
    subjects = [
        [
            sampler.draw_choice(vocabulary)
            for _ in range(sampler.draw_integer(1, 3))
        ]
        for _ in range(sampler.draw_integer(1, 5))
    ]
    assume(any(word in subject for subject in subjects))
    return word, subjects, sampler.draw_integers(len(subjects), 0, 1).tolist()


@exercise(
    cases=[
        ("free", [["free", "cash"], ["free", "time"], ["hi"]], [1, 0, 0]),
        ("win", [["win"], ["win", "big"], ["sale"], ["hi"]], [1, 1, 1, 0]),
        ("re", [["re", "re"], ["re"], ["re", "hi"], ["re"]], [1, 0, 0, 0]),
    ],
    mistakes={
        "That is the proportion of spam with the word. Find the proportion "
        "of subjects with the word that are spam.": (
            lambda word, subjects, labels: np.mean(
                [
                    word in subject
                    for subject, y in zip(subjects, labels, strict=True)
                    if y
                ]
            )
        ),
        "That is the proportion of spam among all subjects. Keep only "
        "those with the word.": lambda word, subjects, labels: np.mean(labels),
    },
    generator=draw_spam_share_case,
)
def spam_share(
    word: str, subjects: list[list[str]], labels: list[int]
) -> float:
    """Return the proportion of the subjects with this word that are spam.

    Each subject is a list of words, and at least one has the word.
    """
    has_word = np.array([word in subject for subject in subjects])
    return float(np.array(labels)[has_word].mean())
