"""Record a solution's results on generated arguments."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlbook.exercises.checking import (
    Case,
    RaisedException,
    call_function,
    count_values,
)
from mlbook.exercises.literals import LiteralWriter
from mlbook.exercises.sampling import CaseRejectedError, Sampler

CASE_COUNT = 50
MAX_DRAW_COUNT = 2000

CaseGenerator = Callable[[Sampler], tuple]


def generate_cases(
    generator: CaseGenerator, solution: Callable, tolerance: float | None
) -> list[Case]:
    """Return CASE_COUNT distinct cases, smallest first."""
    sampler = Sampler(seed=solution.__name__)
    writer = LiteralWriter(solution.__module__)
    cases: dict[str, Case] = {}
    for _ in range(MAX_DRAW_COUNT):
        try:
            arguments = generator(sampler)
        except CaseRejectedError:
            continue
        if not isinstance(arguments, tuple):
            raise ValueError("the generator must return a tuple of arguments")
        source = writer.write(arguments)
        expected = call_function(solution, arguments)
        if isinstance(expected, RaisedException):
            raise ValueError(
                f"the solution fails on the generated arguments {source} "
                f"with {expected.description}"
            )
        if tolerance is None or tolerance >= 1e-6:
            expected = _round_floats(expected)
        cases[source] = Case(arguments, expected)
        if len(cases) == CASE_COUNT:
            return sorted(
                cases.values(), key=lambda case: count_values(case.arguments)
            )
    raise ValueError(
        f"the generator gave {len(cases)} distinct cases in "
        f"{MAX_DRAW_COUNT} draws, and {CASE_COUNT} are required"
    )


def _round_floats(value: Any) -> Any:
    """Keep 8 significant digits, which do not depend on the platform."""
    if isinstance(value, float):
        return float(f"{round(value, 12):.8g}") + 0.0  # Turns -0.0 into 0.0.
    if isinstance(value, np.ndarray) and value.dtype == float:
        return np.reshape(_round_floats(value.tolist()), value.shape)
    if type(value) in (list, tuple):
        return type(value)(map(_round_floats, value))
    return value
