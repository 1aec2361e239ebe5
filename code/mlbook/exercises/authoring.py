"""Turn a solution, its cases and its known mistakes into a check."""

import functools
import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mlbook.exercises.checking import (
    Case,
    RaisedException,
    call_function,
    trace_call,
)
from mlbook.exercises.generation import CaseGenerator, generate_cases
from mlbook.exercises.literals import LiteralWriter, format_sequence

MIME_TYPE = "application/vnd.booktools.exercise+json"
HELD_OUT_COUNT = 10


@dataclass(eq=False, repr=False)
class Exercise:
    """A solution with what is needed to check other attempts at it."""

    solution: Callable
    cases: Sequence[tuple]
    mistakes: Mapping[str, Callable]
    judge: Callable | None = None
    tolerance: float | None = None
    generator: CaseGenerator | None = None

    def __post_init__(self) -> None:
        functools.update_wrapper(self, self.solution)
        if len(self.cases) < 3:
            raise self._create_error("give three cases or more")
        if not all(isinstance(case, tuple) for case in self.cases):
            raise self._create_error(
                "each case is a tuple of arguments; write (x,) for one"
            )
        if not self.mistakes:
            raise self._create_error("give one known mistake or more")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.solution(*args, **kwargs)

    def __repr__(self) -> str:
        return f"<exercise {self.name}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        check = {"setup": self.setup, "call": self.call}
        return {MIME_TYPE: check, "text/plain": repr(self)}

    @property
    def name(self) -> str:
        """The name of the function that the reader writes."""
        return self.solution.__name__

    @property
    def call(self) -> str:
        """The expression that checks the reader's function."""
        return f"check_{self.name}({self.name})"

    @functools.cached_property
    def setup(self) -> str:
        """Source that defines the check, holding results but no solution."""
        writer = LiteralWriter(exercise_module=self.solution.__module__)
        writer.imports.add("from mlbook.exercises.checking import run_check")
        try:
            options = [
                f"{key}={writer.write(value)}"
                for key, value in self._record_options().items()
                if value is not None
            ]
            for key, cases in self._record_generated_cases().items():
                lines = map(writer.write_line, cases)
                options.append(format_sequence(f"{key}=[", lines, "]"))
        except ValueError as error:
            raise self._create_error(str(error)) from error
        # Everything is local to the check, so no name of a reader's is lost.
        parts = [
            f'"""Try your {self.name} on several inputs."""',
            "\n".join(sorted(writer.imports, key=lambda s: (s[0] == "f", s))),
            *writer.definitions.values(),
            format_sequence(
                "return run_check(", ["your_function", *options], ")"
            ),
        ]
        body = textwrap.indent("\n\n".join(parts), "    ")
        return f"def check_{self.name}(your_function):\n{body}\n"

    def _record_options(self) -> dict[str, Any]:
        cases = [
            Case(case, call_function(self.solution, case))
            for case in self.cases
        ]
        for number, case in enumerate(cases, start=1):
            if isinstance(case.expected, RaisedException):
                raise ValueError(
                    f"the solution fails on case {number} with "
                    + case.expected.description
                )
        in_place = any(trace_call(self.solution, c)[1] for c in self.cases)
        return {
            "name": self.name,
            "parameters": list(inspect.signature(self.solution).parameters),
            "cases": cases,
            "mistakes": {
                hint: [call_function(mistake, case) for case in self.cases]
                for hint, mistake in self.mistakes.items()
            },
            "judge": self.judge,
            "tolerance": self.tolerance,
            "in_place": in_place or None,
        }

    def _record_generated_cases(self) -> dict[str, list[Case]]:
        if self.generator is None:
            return {}
        cases = generate_cases(self.generator, self.solution, self.tolerance)
        return {
            "generated_cases": cases[:-HELD_OUT_COUNT],
            "held_out_cases": cases[-HELD_OUT_COUNT:],
        }

    def _create_error(self, cause: str) -> ValueError:
        code = self.solution.__code__
        location = f"{code.co_filename}:{code.co_firstlineno}"
        return ValueError(f"{location}: exercise {self.name}: {cause}")


def exercise(
    *,
    cases: Sequence[tuple],
    mistakes: Mapping[str, Callable],
    judge: Callable | None = None,
    tolerance: float | None = None,
    generator: CaseGenerator | None = None,
) -> Callable[[Callable], Exercise]:
    """Mark a function as the solution of a coding exercise.

    `cases` are tuples of arguments, and `mistakes` maps each hint to the
    wrong function that earns it. Where several answers are right,
    `judge(result, *arguments)` returns an error message or None.
    `tolerance` is the error allowed in a number, both absolute and relative.
    `generator(sampler)` returns the arguments of one more case.
    """
    return lambda solution: Exercise(
        solution, cases, mistakes, judge, tolerance, generator
    )
