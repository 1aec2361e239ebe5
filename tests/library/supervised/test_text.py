import tracemalloc

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from mlbook.supervised.sparse_text import count_sparse, fit_tfidf_vectorizer
from mlbook.supervised.text import fit_count_vectorizer, fit_tfidf_transformer, tokenize

texts = st.lists(st.text("abAé1 !'", max_size=25), min_size=1, max_size=8)


@given(texts, texts, st.integers(1, 2))
def test_matches_scikit_learn(train, test, min_df):
    train = [*train, "ab", "AB ba"]
    vectorizer, sklearn_model = (
        fit_count_vectorizer(train, min_df),
        CountVectorizer(min_df=min_df).fit(train),
    )
    assert vectorizer.vocabulary_ == sklearn_model.vocabulary_
    counts, test_counts = vectorizer.transform(train), vectorizer.transform(pd.Series(test))
    assert_array_equal(test_counts, sklearn_model.transform(test).toarray())
    # The same formula, so rounding alone.
    expected = TfidfTransformer().fit(counts).transform(test_counts).toarray()
    assert_allclose(fit_tfidf_transformer(counts).transform(test_counts), expected)
    assert_array_equal(count_sparse(vectorizer, test).toarray(), test_counts)
    assert_allclose(fit_tfidf_vectorizer(train, min_df).transform(test).toarray(), expected)


def test_sparse_memory_grows_with_the_token_count():
    documents = [f"common word{i}" for i in range(5000)]  # 200 MB as a dense matrix
    tracemalloc.start()
    try:
        weights = fit_tfidf_vectorizer(documents).transform(documents)
        _, peak_bytes = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert weights.shape == (5000, 5001)
    assert peak_bytes < 3_000_000


def test_how_a_file_was_saved_does_not_change_its_words():
    assert tokenize("\ufeff  CAFE\u0301 open\r\n") == tokenize("café open") == ["café", "open"]


@pytest.mark.parametrize(
    ("invalid_texts", "message"),
    [
        ("one text", "flat list"),
        (pd.DataFrame({"subject": ["hello"]}), "flat list"),
        (["hello", float("nan")], r"texts\[1\]"),
        (["!", ""], "no token"),
    ],
)
@pytest.mark.parametrize("fit", [fit_count_vectorizer, fit_tfidf_vectorizer])
def test_bad_input_is_named(fit, invalid_texts, message):
    with pytest.raises(ValueError, match=message):
        fit(invalid_texts)
