import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlbook.nn import functional as F
from mlbook.supervised.attention import (
    compute_attention,
    compute_attention_weights,
    make_causal_mask,
)


@given(st.integers(1, 5), st.integers(1, 5), st.integers(1, 5))
def test_attention_matches_the_formula_one_query_at_a_time(n_queries, n_keys, d):
    rng = np.random.default_rng(0)
    Q, K, V = (rng.normal(size=shape) for shape in [(n_queries, d), (n_keys, d), (n_keys, 2)])
    for query, actual in zip(Q, compute_attention(Q, K, V), strict=True):
        weights = [np.exp(query @ key / d**0.5) for key in K]
        assert actual == pytest.approx(np.average(V, axis=0, weights=weights))


@given(st.integers(1, 6))
def test_a_causal_token_attends_to_exactly_its_prefix(n_tokens):
    QKV = np.random.default_rng(n_tokens).normal(size=(3, n_tokens, 2))
    outputs = compute_attention(*QKV, make_causal_mask(n_tokens))
    for i, actual in enumerate(outputs):
        assert actual == pytest.approx(compute_attention(*QKV[:, : i + 1])[-1])
    assert F.scaled_dot_product_attention(*QKV, is_causal=True).numpy() == pytest.approx(outputs)


def test_unmasked_attention_is_permutation_equivariant():
    QKV = np.random.default_rng(0).normal(size=(3, 5, 2))
    assert compute_attention(*QKV[:, ::-1]) == pytest.approx(compute_attention(*QKV)[::-1])


def test_huge_scores_do_not_leak_through_the_mask():
    weights = compute_attention_weights([[1], [1]], [[-1e100], [1e100]], make_causal_mask(2))
    assert weights.tolist() == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"Q": [[np.nan]]}, "NaN"),
        ({"K": [[1, 2]]}, "columns"),
        ({"V": [[1], [2]]}, "V has 2"),
        ({"mask": [[False]]}, "at least one key"),
        ({"mask": [[-np.inf]]}, "boolean"),
        ({"mask": [[True, True]]}, "shape"),
        ({"Q": [[1e200]], "K": [[1e200]]}, "scale"),
    ],
)
def test_invalid_input_is_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        compute_attention(**{"Q": [[1]], "K": [[1]], "V": [[1]], **arguments})
