"""Bag-of-words counts and TF-IDF weights, as dense matrices."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlbook.validation import (
    Array,
    as_matrix,
    positive_integer,
    validate,
    validate_model,
)

__all__ = [
    "BagOfWords",
    "TfidfWeights",
    "fit_count_vectorizer",
    "fit_tfidf_transformer",
    "tokenize",
]

COUNTERPARTS = {
    "fit_count_vectorizer": "sklearn.feature_extraction.text.CountVectorizer",
    "fit_tfidf_transformer": (
        "sklearn.feature_extraction.text.TfidfTransformer"
    ),
}


def as_texts(texts: Any, name: str) -> list[str]:
    """Return a list of strings."""
    is_sequence = isinstance(texts, Iterable) and not isinstance(
        texts, str | bytes | Mapping
    )
    if not is_sequence or getattr(texts, "ndim", 1) != 1:
        raise ValueError(f"{name} must be a flat list of strings")
    texts = list(texts)
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise ValueError(f"{name}[{index}] is {text!r}, not a string")
    return texts


def as_counts(values: Any, name: str) -> Array:
    """Return a matrix with no negative entry."""
    counts = as_matrix(values, name)
    if counts.min() < 0:
        raise ValueError(f"{name} must hold counts, but has a negative value")
    return counts


# region: tokenize
def tokenize(text: str) -> list[str]:
    """Return the words of two or more characters, in lowercase."""
    # NFC gives each accented letter a single Unicode representation.
    normalized = unicodedata.normalize("NFC", text.lower())
    return re.findall(r"\w\w+", normalized)
    # endregion


def _check_vocabulary(texts: list[str], min_df: int) -> None:
    frequency: Counter[str] = Counter()
    for text in texts:
        for token in set(tokenize(text)):
            frequency[token] += 1
            if frequency[token] >= min_df:
                return
    raise ValueError(f"no token occurs in min_df={min_df} or more texts")


@validate_model(X=as_texts)
# region: BagOfWords
@dataclass(frozen=True)
class BagOfWords:
    """A column index for each token in the vocabulary."""

    vocabulary_: dict[str, int]

    def transform(self, X: list[str]) -> Array:
        """Return how often each text in X uses each vocabulary token."""
        counts = np.zeros((len(X), len(self.vocabulary_)))
        for i, text in enumerate(X):
            for token in tokenize(text):
                if token in self.vocabulary_:
                    counts[i, self.vocabulary_[token]] += 1
        return counts
        # endregion


@validate(_check_vocabulary, texts=as_texts, min_df=positive_integer)
# region: fit_count_vectorizer
def fit_count_vectorizer(texts: list[str], min_df: int = 1) -> BagOfWords:
    """Return a sorted vocabulary of the tokens in at least min_df texts."""
    document_frequency = Counter(
        token for text in texts for token in set(tokenize(text))
    )
    tokens = sorted(t for t, df in document_frequency.items() if df >= min_df)
    return BagOfWords({token: j for j, token in enumerate(tokens)})
    # endregion


@validate_model(X=as_counts)
# region: TfidfWeights
@dataclass(frozen=True)
class TfidfWeights:
    """Each token's inverse document frequency."""

    idf_: Array

    def transform(self, X: Array) -> Array:
        """Return the weighted counts, with each row scaled to norm 1."""
        weighted = X * self.idf_
        norms = np.linalg.norm(weighted, axis=1, keepdims=True)
        norms[norms == 0] = 1.0  # a text with no known token stays zero
        return weighted / norms
        # endregion


@validate(X=as_counts)
# region: fit_tfidf_transformer
def fit_tfidf_transformer(X: Array) -> TfidfWeights:
    """Return the smoothed IDF of each column of a count matrix."""
    document_frequency = np.count_nonzero(X, axis=0)
    # Smoothing: count one extra document that contains every token.
    idf = 1 + np.log((1 + len(X)) / (1 + document_frequency))
    return TfidfWeights(idf)
    # endregion
