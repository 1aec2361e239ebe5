"""An editable copy of the whole project, from an installed wheel or from a checkout."""

import shutil
import tomllib
from pathlib import Path

PACKAGES_DIRECTORY = Path(__file__).parents[1]
IGNORED_FILES = shutil.ignore_patterns("__pycache__", ".ipynb_checkpoints")


def write_project_copy(directory: Path) -> None:
    """Copy the project into a directory that is new or empty."""
    if directory.exists() and any(directory.iterdir()):
        raise FileExistsError(f"{directory} is not empty. Give a new or empty directory.")
    packaged = PACKAGES_DIRECTORY / "mlbook_project"
    project = packaged if packaged.is_dir() else PACKAGES_DIRECTORY.parent
    settings = tomllib.loads((project / "pyproject.toml").read_text("utf-8"))
    wheel = settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    sources = {name: project / name for name in wheel["force-include"]}
    sources |= {name: PACKAGES_DIRECTORY / Path(name).name for name in wheel["packages"]}
    directory.mkdir(parents=True, exist_ok=True)
    for name, source in sources.items():
        if source.is_dir():
            shutil.copytree(source, directory / name, ignore=IGNORED_FILES)
        else:
            shutil.copy(source, directory / name)
