"""Installing the Python that runs in the page: Pyodide, and NumPy built for it."""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from booktools.core.context import AssetDirectory
from booktools.core.files import list_files
from booktools.core.hashing import hash_files, hash_values

RUNTIME_DIRECTORY = ".runtime"
PYODIDE = "314.0.8"
NUMPY = "2.6.0"
WHEEL_TAGS = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
VERSIONS = {"pyodide": PYODIDE, "numpy": NUMPY}

PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]
MANIFEST = "manifest.json"
NOTICE = f"""\
Pyodide {PYODIDE}, unmodified, is under the Mozilla Public License 2.0.
Its source is at https://github.com/pyodide/pyodide.
The licenses of NumPy {NUMPY} are inside numpy.zip.
"""


def is_runtime_installed(directory: Path) -> bool:
    """Return whether the directory holds the whole runtime, at the pinned versions."""
    try:
        manifest = json.loads((directory / MANIFEST).read_bytes())
        return (manifest["versions"] == VERSIONS and "hash" in manifest) and all(
            (directory / name).stat().st_size == size for name, size in manifest["sizes"].items()
        )
    except OSError, ValueError, KeyError:
        return False


def find_runtime(root: Path) -> AssetDirectory | None:
    """Return a book's installed runtime, at a path that changes only with its contents."""
    if not is_runtime_installed(directory := root / RUNTIME_DIRECTORY):
        return None
    # The manifest has a hash of the other files.
    version = hash_values((directory / MANIFEST).read_text("utf-8"))[:12]
    return AssetDirectory(f"_runtime/{version}", list_files(directory, "[!.]*"))


def install_runtime(directory: Path) -> None:
    """Put the runtime in the directory. A failure leaves the existing one intact."""
    if is_runtime_installed(directory):
        return
    runtime_names = {*PYODIDE_FILES, "numpy.zip", "NOTICE.txt"}
    if (
        not (directory / MANIFEST).exists()
        and {path.name for path in directory.glob("[!.]*")} - runtime_names
    ):
        raise RuntimeError(f"{directory} holds other files, so the runtime cannot replace it.")
    if not (npm := shutil.which("npm")):
        raise RuntimeError(
            "The in-page Python is fetched with npm, which was not found. "
            "Install Node.js, which includes it, and try again."
        )
    directory.parent.mkdir(parents=True, exist_ok=True)
    # Beside the directory, since a rename is atomic only within one file system.
    with tempfile.TemporaryDirectory(
        dir=directory.parent, prefix=f"{directory.name}-"
    ) as temp_directory:
        downloads, staged = Path(temp_directory).resolve(), Path(temp_directory, "staged")
        staged.mkdir()
        _download("Pyodide", [npm, "pack", f"pyodide@{PYODIDE}"], downloads)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        _download("NumPy", [*pip, *WHEEL_TAGS, f"numpy=={NUMPY}"], downloads)
        try:
            _unpack_pyodide(next(downloads.glob("pyodide-*.tgz")), staged)
            _repack_numpy(next(downloads.glob("numpy-*.whl")), staged / "numpy.zip")
        except (StopIteration, KeyError, EOFError, tarfile.TarError, zipfile.BadZipFile) as error:
            raise RuntimeError(f"The runtime's download is incomplete: {error!r}") from error
        sizes = {path.name: path.stat().st_size for path in sorted(staged.iterdir())}
        manifest = {"versions": VERSIONS, "sizes": sizes, "hash": hash_files(list_files(staged))}
        (staged / MANIFEST).write_text(json.dumps(manifest))
        (staged / "NOTICE.txt").write_text(NOTICE)
        if directory.exists():
            directory.rename(downloads / "replaced")
        staged.rename(directory)


def _download(name: str, command: list[str], output_directory: Path) -> None:
    result = subprocess.run(
        command, cwd=output_directory, capture_output=True, text=True, errors="replace"
    )
    if result.returncode:
        raise RuntimeError(f"Could not download {name} for the page:\n{result.stderr.strip()}")


def _unpack_pyodide(package: Path, output_directory: Path) -> None:
    with tarfile.open(package) as archive:
        for name in PYODIDE_FILES:
            if (member := archive.extractfile(f"package/{name}")) is None:
                raise KeyError(name)
            (output_directory / name).write_bytes(member.read())


def _repack_numpy(wheel: Path, target: Path) -> None:
    """Leave out NumPy's tests, type stubs and C files, which no reader should wait for."""
    with zipfile.ZipFile(wheel) as source, zipfile.ZipFile(target, "w") as repacked:
        for entry in source.infolist():
            name = entry.filename
            if "/tests/" not in name and not name.endswith((".pyi", ".pxd", ".h", ".c", ".a")):
                repacked.writestr(entry, source.read(entry), zipfile.ZIP_DEFLATED)
