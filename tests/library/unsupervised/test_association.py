from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlbook.unsupervised.association import find_frequent_itemsets, generate_rules

BASKETS = st.lists(st.lists(st.sampled_from("abcde"), max_size=7), min_size=1, max_size=20)
ITEMSETS = [s for size in range(1, 6) for s in combinations("abcde", size)]


def compute_support(baskets, items):
    return Fraction(sum(set(items) <= set(basket) for basket in baskets), len(baskets))


@given(BASKETS, st.integers(1, 10), st.integers(1, 5))
def test_itemsets_match_brute_force(baskets, tenths, max_size):
    expected = {
        s: float(compute_support(baskets, s))
        for s in ITEMSETS
        if len(s) <= max_size and compute_support(baskets, s) >= Fraction(tenths, 10)
    }
    assert find_frequent_itemsets(baskets, tenths / 10, max_size) == expected


@given(BASKETS, st.integers(0, 10))
def test_rules_match_brute_force(baskets, tenths):
    expected = {
        (a, b)
        for a in ITEMSETS
        for b in ITEMSETS
        if not set(a) & set(b)
        and compute_support(baskets, a + b)
        >= max(Fraction(1, 10), compute_support(baskets, a) * tenths / 10)
    }
    rules = generate_rules(find_frequent_itemsets(baskets, 0.1, 5), tenths / 10)
    assert sorted((rule.antecedent, rule.consequent) for rule in rules) == sorted(expected)
    assert (np.diff([rule.lift for rule in rules]) <= 0).all()
    for rule in rules:
        both, a, b = (
            compute_support(baskets, s)
            for s in (rule.antecedent + rule.consequent, rule.antecedent, rule.consequent)
        )
        exact = [float(both), float(both / a), float(both / a / b)]
        assert [rule.support, rule.confidence, rule.lift] == pytest.approx(exact)


def test_a_rule_exactly_at_min_confidence_is_kept():
    baskets = [["a", "b"]] * 3 + [["a"]] + [["b"]] * 6  # 0.3 / 0.4 rounds to below 0.75
    assert [r.antecedent for r in generate_rules(find_frequent_itemsets(baskets, 0.1), 0.75)] == [
        ("a",)
    ]


@pytest.mark.parametrize(
    ("baskets", "min_support", "message"),
    [
        ([], 0.5, "empty"),
        (["milk"], 0.5, r"baskets\[0\] must"),
        ([["milk"], np.nan], 0.5, r"baskets\[1\] must"),
        ([["milk", np.nan]], 0.5, "missing"),
        ([["milk", 3]], 0.5, "only strings"),
        (np.eye(3, dtype=bool), 0.5, "indicator matrix"),
        ([["milk"]], 0, "min_support"),
    ],
)
def test_invalid_input_raises(baskets, min_support, message):
    with pytest.raises(ValueError, match=message):
        find_frequent_itemsets(baskets, min_support)
