"""The random number generator that initializes layers."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy

import numpy as np

__all__ = ["fork_rng", "manual_seed"]
COUNTERPARTS = {
    "fork_rng": "torch.random.fork_rng",
    "manual_seed": "torch.manual_seed",
}

_generator: ContextVar[np.random.Generator] = ContextVar("generator")


def manual_seed(seed: int | None) -> np.random.Generator:
    """Seed this thread's generator, whose seed is otherwise 0."""
    generator = np.random.default_rng(seed)
    _generator.set(generator)
    return generator


def get_generator() -> np.random.Generator:
    """Return this thread's generator."""
    return _generator.get(None) or manual_seed(0)


@contextmanager
def fork_rng() -> Iterator[None]:
    """Restore the generator's state at the end of this block."""
    token = _generator.set(deepcopy(get_generator()))
    try:
        yield
    finally:
        _generator.reset(token)
