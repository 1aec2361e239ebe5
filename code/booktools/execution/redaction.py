"""Removing the build machine's directories from the text of outputs."""

import os
import re
from collections.abc import Callable

from booktools.core.run import StepResult
from booktools.execution.callers import LIBRARY_DIRECTORIES


def create_redactor(root: str) -> Callable[[str], str]:
    """Return a function that makes paths relative to the book's root or to a library directory."""
    directories = {directory.rstrip(os.sep) for directory in (root, *LIBRARY_DIRECTORIES)}
    longest_first = "|".join(map(re.escape, sorted(directories, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w.+])(?:{longest_first})(?:([/\\])|(?![\w-]))")
    return lambda text: pattern.sub(lambda match: "" if match[1] else ".", text)


def redact_result(result: StepResult, redact: Callable[[str], str]) -> StepResult:
    """Apply `redact` to all the text of a step's result. Outputs are changed in place."""
    if isinstance(result, str):
        return redact(result)
    for output in result:
        if "text" in output:
            output["text"] = redact(output["text"])
        if "evalue" in output:
            output["evalue"] = redact(output["evalue"])
            output["traceback"] = list(map(redact, output["traceback"]))
        for mime_type, value in output.get("data", {}).items():
            if mime_type.startswith("text/") and isinstance(value, str):
                output["data"][mime_type] = redact(value)
    return result
