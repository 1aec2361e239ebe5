"""The PyTorch counterparts that the API page names."""

import importlib
import pkgutil
from pathlib import Path

CODE_DIRECTORY = Path(__file__).parents[2] / "code"


def test_pytorch_counterparts_can_be_imported():
    counterparts = set()
    for file in CODE_DIRECTORY.glob("mlbook/**/*.py"):
        if '"torch.' in file.read_text("utf-8"):
            module_name = ".".join(file.relative_to(CODE_DIRECTORY).with_suffix("").parts)
            module = importlib.import_module(module_name.removesuffix(".__init__"))
            counterparts.update(getattr(module, "COUNTERPARTS", {}).values())
    assert {"torch.Tensor", "torch.nn.Linear"} <= counterparts
    for counterpart in counterparts:
        if counterpart.startswith("torch."):
            module_name, _, name = counterpart.rpartition(".")
            assert callable(getattr(pkgutil.resolve_name(module_name), name)), counterpart
