import pytest

from booktools.source.coding import extract_starter_and_solution

MODULE = '''\
import math
from collections import Counter, deque

import numpy as np

from library import exercise

LIMIT = 3


@exercise(cases=[math.pi])
def commonest(
    labels: list,
) -> str:
    """Return the commonest label.

    Café counts too.
    """
    # A local name may repeat a top-level one.
    bare = Counter(labels)
    return bare.most_common(1)[0][0]


def bare():
    return 1


def limited(n):
    """Count down."""
    return [LIMIT for _ in limited(n - 1)]
'''


def test_starter_and_solution_begin_with_the_imports_in_use():
    starter, solution = extract_starter_and_solution(MODULE, "commonest")
    opening = "from collections import Counter\nimport numpy as np\n\n\ndef commonest(\n"
    assert starter.startswith(opening)
    assert starter.endswith('Café counts too.\n    """\n    ...\n')
    assert solution.startswith(opening)
    assert solution.endswith("    return bare.most_common(1)[0][0]\n")


def test_a_bom_and_crlf_change_nothing():
    saved = "\ufeff" + MODULE.replace("\n", "\r\n")
    assert extract_starter_and_solution(saved, "commonest") == extract_starter_and_solution(
        MODULE, "commonest"
    )


def test_numpy_is_imported_even_if_the_module_has_no_use_for_it():
    starter, _ = extract_starter_and_solution('def f():\n    """Do."""\n    return 1', "f")
    assert starter == 'import numpy as np\n\n\ndef f():\n    """Do."""\n    ...\n'


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("comonest", "did you mean 'commonest'"),
        ("bare", "line 24: bare has no docstring"),
        ("limited", "uses LIMIT from its own module"),
    ],
)
def test_errors_give_their_cause(name, cause):
    with pytest.raises(ValueError, match=cause):
        extract_starter_and_solution(MODULE, name)
