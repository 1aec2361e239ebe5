"""Find the book's exercises, and load their checks as a reader receives them."""

import functools
import importlib
import pkgutil

import mlbook.exercises
from mlbook.exercises.authoring import Exercise


def find_exercises():
    for module in pkgutil.walk_packages(mlbook.exercises.__path__, "mlbook.exercises."):
        for value in vars(importlib.import_module(module.name)).values():
            if isinstance(value, Exercise) and value.solution.__module__ == module.name:
                yield f"{module.name.rpartition('.')[2]}.{value.name}", value


EXERCISES = dict(find_exercises())


@functools.cache
def load_check(exercise):
    namespace = {}
    exec(exercise.setup, namespace)
    return namespace[f"check_{exercise.name}"]


def load_check_options(exercise):
    """Return the keyword arguments that the published check passes to run_check."""
    namespace = {}
    exec(
        exercise.setup.replace("return run_check(\n        your_function,", "return dict("),
        namespace,
    )
    return namespace[f"check_{exercise.name}"](None)
