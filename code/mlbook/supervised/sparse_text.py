"""Counts and TF-IDF weights in memory proportional to the token count."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from mlbook.supervised.sparse import SparseMatrix
from mlbook.supervised.text import BagOfWords, as_texts, tokenize
from mlbook.validation import Array, positive_integer, validate, validate_model

__all__ = ["SparseTfidf", "count_sparse", "fit_tfidf_vectorizer"]

COUNTERPARTS = {
    "count_sparse": (
        "sklearn.feature_extraction.text.CountVectorizer.transform"
    ),
    "fit_tfidf_vectorizer": "sklearn.feature_extraction.text.TfidfVectorizer",
}


def _count_tokens(
    vocabulary: dict[str, int], texts: list[str]
) -> SparseMatrix:
    shape = len(texts), len(vocabulary)
    flat_indices = (
        i * shape[1] + vocabulary[token]
        for i, text in enumerate(texts)
        for token in tokenize(text)
        if token in vocabulary
    )
    entries, counts = np.unique(
        np.fromiter(flat_indices, dtype=np.int64), return_counts=True
    )
    rows, columns = np.divmod(entries, shape[1])
    return SparseMatrix(
        counts.astype(float), rows.astype(int), columns.astype(int), shape
    )


@validate(texts=as_texts)
def count_sparse(vectorizer: BagOfWords, texts: list[str]) -> SparseMatrix:
    """Return `vectorizer.transform(texts)` without storing its zeros."""
    return _count_tokens(vectorizer.vocabulary_, texts)


@validate_model(X=as_texts)
@dataclass(frozen=True)
class SparseTfidf:
    """Each token's column index and inverse document frequency."""

    vocabulary_: dict[str, int]
    idf_: Array

    def transform(self, X: list[str]) -> SparseMatrix:
        """Return each text's TF-IDF weights, scaled to norm 1."""
        counts = _count_tokens(self.vocabulary_, X)
        weighted = counts.data * self.idf_[counts.col]
        norms = np.sqrt(np.bincount(counts.row, weighted**2))
        return replace(counts, data=weighted / norms[counts.row])


@validate(texts=as_texts, min_df=positive_integer)
def fit_tfidf_vectorizer(texts: list[str], min_df: int = 1) -> SparseTfidf:
    """Return the vocabulary and IDF of the tokens in at least min_df texts."""
    frequency = Counter(t for text in texts for t in set(tokenize(text)))
    tokens = sorted(token for token, df in frequency.items() if df >= min_df)
    if not tokens:
        raise ValueError(f"no token occurs in min_df={min_df} or more texts")
    document_frequency = np.array([frequency[token] for token in tokens])
    idf = 1 + np.log((1 + len(texts)) / (1 + document_frequency))
    return SparseTfidf({token: j for j, token in enumerate(tokens)}, idf)
