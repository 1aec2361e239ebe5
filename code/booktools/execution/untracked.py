"""Recognizing code whose inputs Python cannot observe. A page that runs any is never cached."""

import os
import sys
from collections.abc import Iterable
from importlib.machinery import EXTENSION_SUFFIXES
from types import FrameType
from typing import Any

from booktools.execution.callers import is_author_call, iterate_frames

# Libraries run these to learn about the hardware and the fonts, which are not inputs of a page.
SYSTEM_QUERIES = {"fc-list", "getconf", "ldconfig", "lscpu", "sysctl", "system_profiler", "uname"}
PROCESS_EVENTS = {
    "subprocess.Popen",
    "os.exec",
    "os.fork",
    "os.forkpty",
    "os.posix_spawn",
    "os.spawn",
    "os.system",
    "_posixsubprocess.fork_exec",
    "_winapi.CreateProcess",
}
UNTRACKED_EVENTS = PROCESS_EVENTS | {"sqlite3.connect", "ctypes.dlopen", "ctypes.dlsym"}
# The compiled code of these packages opens files through Python, or not at all...
TRACKED_PACKAGES = sys.stdlib_module_names | {
    "PIL",
    "contourpy",
    "fontTools",
    "kiwisolver",
    "markupsafe",
    "matplotlib",
    "numpy",
    "pandas",
    "psutil",
    "scipy",
    "sklearn",
    "yaml",
}
# ...except in these modules.
UNTRACKED_MODULES = ("scipy.io._fast_matrix_market.", "PIL._imagingft", "_dbm", "_gdbm", "_tkinter")


def describe_event(event: str, arguments: tuple[Any, ...], caller: FrameType | None) -> str:
    """Return why one of UNTRACKED_EVENTS hides inputs, or "" if this occurrence does not."""
    if event == "sqlite3.connect":
        return "it opens an SQLite database"
    if event.startswith("ctypes."):
        return "it calls compiled code through ctypes" if is_author_call(caller) else ""
    if event == "subprocess.Popen":
        words = arguments[1] if isinstance(arguments[1], list | tuple) else [arguments[1]]
        if os.path.basename(os.fsdecode(words[0])) in SYSTEM_QUERIES and not is_author_call(caller):
            return ""
    elif any(frame.f_globals.get("__name__") == "subprocess" for frame in iterate_frames(caller)):
        return ""  # subprocess.Popen has already raised its own event for this process
    return "it starts another process"


def describe_compiled_modules(preloaded: Iterable[str], imported_packages: frozenset[str]) -> str:
    """Return why a compiled module that the page loaded hides inputs, or "" if none does."""
    inherited = {name for name in preloaded if name.partition(".")[0] not in imported_packages}
    for name in sorted(sys.modules.keys() - inherited):
        spec: Any = getattr(sys.modules[name], "__dict__", {}).get("__spec__")
        if not (getattr(spec, "origin", None) or "").endswith(tuple(EXTENSION_SUFFIXES)):
            continue
        package = spec.name.partition(".")[0]
        if package not in TRACKED_PACKAGES or spec.name.startswith(UNTRACKED_MODULES):
            return f"it uses the compiled module {spec.name}, which can read files unobserved"
    return ""
