"""Subject lines of spam and ham, from the early 2000s.

From the public mail corpus of the Apache SpamAssassin project, which sorted
the messages, as packaged by the stdlib project. That package licenses the
database under PDDL 1.0 and its contents under CC0; the corpus says that the
copyright in each message stays with its sender. We kept only subject lines,
one a thread, without those that are personal or explicit.
"""

import csv
import pkgutil

import numpy as np

__all__ = ["load_spam"]


def load_spam() -> tuple[list[str], np.ndarray]:
    """Return shuffled subjects, and their labels: 1 for spam, 0 for ham."""
    data = pkgutil.get_data("mlbook.datasets", "spam.csv")
    assert data is not None
    rows = list(csv.DictReader(data.decode().splitlines()))
    subjects = [row["subject"] for row in rows]
    return subjects, np.array([int(row["spam"]) for row in rows])
