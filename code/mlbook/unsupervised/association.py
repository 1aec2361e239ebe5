"""Frequent itemsets and association rules, by the Apriori principle."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from mlbook.validation import (
    fraction,
    is_missing,
    positive_fraction,
    positive_integer,
    validate,
)

__all__ = [
    "Rule",
    "build_item_index",
    "find_frequent_itemsets",
    "generate_candidates",
    "generate_rules",
]


def _as_baskets(values: Iterable, name: str) -> list[list]:
    """Return a list of baskets, each a list of strings or of numbers."""
    baskets = []
    for index, basket in enumerate(values):
        if isinstance(basket, str) or not isinstance(basket, Iterable):
            raise ValueError(f"{name}[{index}] must be a list of items")
        baskets.append(list(basket))
    if not baskets:
        raise ValueError(f"{name} must not be empty")
    items = {item for basket in baskets for item in basket}
    if any(map(is_missing, items)):
        raise ValueError(f"{name} contains NaN or a missing value")
    if len({isinstance(item, str) for item in items}) > 1:
        raise ValueError(f"{name} must contain only strings or only numbers")
    if items <= {0, 1} and min(map(len, baskets)) > 2:
        raise ValueError(
            f"{name} is an indicator matrix: pass each basket's list of items"
        )
    return baskets


# region: build_item_index
def build_item_index(baskets: list) -> dict[tuple, set]:
    """Map each itemset of one item to the indices of its baskets."""
    index = defaultdict(set)
    for i, basket in enumerate(baskets):
        for item in basket:
            index[(item,)].add(i)
    return dict(sorted(index.items()))
    # endregion


# region: generate_candidates
def generate_candidates(index: dict[tuple, set]) -> Iterator[tuple]:
    """Yield each itemset that is one item longer, with its baskets."""
    by_prefix = defaultdict(list)
    for itemset in sorted(index):
        by_prefix[itemset[:-1]].append(itemset)
    for itemsets in by_prefix.values():
        for a, b in combinations(itemsets, 2):
            yield a + b[-1:], index[a] & index[b]
    # endregion


@validate(
    baskets=_as_baskets,
    min_support=positive_fraction,
    max_size=positive_integer,
)
# region: find_frequent_itemsets
def find_frequent_itemsets(
    baskets: list, min_support: float, max_size: int = 3
) -> dict[tuple, float]:
    """Return the support of each itemset that reaches min_support."""
    supports = {}
    candidates: Iterable = build_item_index(baskets).items()
    for _ in range(max_size):
        frequent = {}
        for itemset, basket_indices in candidates:
            support = len(basket_indices) / len(baskets)
            if support >= min_support:
                frequent[itemset], supports[itemset] = basket_indices, support
        candidates = generate_candidates(frequent)  # the Apriori principle
    return supports
    # endregion


# region: Rule
@dataclass(frozen=True)
class Rule:
    """An association rule A -> B, from antecedent A to consequent B."""

    antecedent: tuple
    consequent: tuple
    support: float  # P(A, B)
    confidence: float  # P(B | A)
    lift: float  # P(B | A) / P(B)

    # endregion


@validate(min_confidence=fraction)
# region: generate_rules
def generate_rules(supports: dict, min_confidence: float = 0.0) -> list[Rule]:
    """Split each frequent itemset into rules, sorted by decreasing lift."""
    rules = []
    for itemset, support in supports.items():
        for size in range(1, len(itemset)):
            for A in combinations(itemset, size):
                B = tuple(item for item in itemset if item not in A)
                confidence = support / supports[A]
                lift = confidence / supports[B]
                if confidence >= min_confidence - 1e-12:  # allow for rounding
                    rules.append(Rule(A, B, support, confidence, lift))
    return sorted(rules, key=lambda rule: -rule.lift)
    # endregion
