import io
import subprocess
import tarfile
import zipfile

import pytest

from booktools.export import pyodide as runtime


class Registry:
    """Stands in for npm and pip, leaving small archives where they would."""

    def __init__(self):
        self.calls = 0
        self.pip_error = ""

    def __call__(self, command, cwd, **options):
        self.calls += 1
        if "pack" in command:
            with tarfile.open(cwd / "pyodide-1.tgz", "w:gz") as archive:
                for name in [*runtime.PYODIDE_FILES, "console.html"]:
                    entry = tarfile.TarInfo(f"package/{name}")
                    entry.size = 4
                    archive.addfile(entry, io.BytesIO(b"data"))
        elif self.pip_error:
            return subprocess.CompletedProcess(command, 1, "", self.pip_error)
        else:
            with zipfile.ZipFile(cwd / "numpy-1.whl", "w") as wheel:
                for name in ["numpy/__init__.py", "numpy/__init__.pyi", "numpy/tests/test.py"]:
                    wheel.writestr(name, "")
        return subprocess.CompletedProcess(command, 0, "", "")


@pytest.fixture
def registry(monkeypatch):
    registry = Registry()
    monkeypatch.setattr(runtime.shutil, "which", lambda name: name)
    monkeypatch.setattr(runtime.subprocess, "run", registry)
    return registry


def test_installing_keeps_only_what_is_needed_and_happens_once(registry, tmp_path):
    directory = tmp_path / "runtime"
    assert not runtime.is_runtime_installed(directory)
    runtime.install_runtime(directory)
    runtime.install_runtime(directory)
    assert runtime.is_runtime_installed(directory)
    assert registry.calls == 2
    assert list(tmp_path.iterdir()) == [directory]
    assert not (directory / "console.html").exists()
    with zipfile.ZipFile(directory / "numpy.zip") as numpy:
        assert numpy.namelist() == ["numpy/__init__.py"]


def test_a_damaged_runtime_is_replaced(registry, tmp_path):
    directory = tmp_path / "runtime"
    runtime.install_runtime(directory)
    (directory / "pyodide.asm.wasm").write_bytes(b"")
    assert not runtime.is_runtime_installed(directory)
    runtime.install_runtime(directory)
    assert runtime.is_runtime_installed(directory)


def test_a_failed_upgrade_says_why_and_keeps_the_old_version(registry, tmp_path, monkeypatch):
    directory = tmp_path / "runtime"
    runtime.install_runtime(directory)
    registry.pip_error = "no route"
    with monkeypatch.context() as patch:
        patch.setattr(runtime, "VERSIONS", {"pyodide": "next"})
        with pytest.raises(RuntimeError, match=r"Could not download NumPy.*\nno route"):
            runtime.install_runtime(directory)
    assert runtime.is_runtime_installed(directory)
    assert list(tmp_path.iterdir()) == [directory]


def test_a_directory_of_other_files_is_left_alone(registry, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(RuntimeError, match="holds other files"):
        runtime.install_runtime(tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_missing_npm_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RuntimeError, match="npm, which was not found"):
        runtime.install_runtime(tmp_path / "runtime")
