"""A tiny language model: embeddings, one attention layer and a softmax."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlbook import nn
from mlbook.nn import functional as F
from mlbook.supervised.attention import (
    compute_attention_weights,
    make_causal_mask,
)
from mlbook.supervised.networks import train_with_decay
from mlbook.validation import (
    Array,
    non_negative_integer,
    positive,
    positive_integer,
    validate,
)

__all__ = [
    "AttentionNetwork",
    "LanguageModel",
    "fit_language_model",
    "pad_sequences",
]
COUNTERPARTS = {"pad_sequences": "torch.nn.utils.rnn.pad_sequence"}

IGNORE_INDEX = -100  # the target that cross_entropy skips


# region: AttentionNetwork
class AttentionNetwork(nn.Module):
    """Maps token indices to the next token's logits, at every position."""

    def __init__(self, vocabulary_size: int, max_length: int, d: int) -> None:
        super().__init__()
        self.token_embedding = nn.Embedding(vocabulary_size, d)
        self.position_embedding = nn.Embedding(max_length, d)
        self.query = nn.Linear(d, d, bias=False)
        self.key = nn.Linear(d, d, bias=False)
        self.value = nn.Linear(d, d, bias=False)
        self.output = nn.Linear(d, vocabulary_size, bias=False)

    def forward(self, tokens: nn.Tensor) -> nn.Tensor:
        positions = nn.arange(tokens.shape[-1])
        X = self.token_embedding(tokens) + self.position_embedding(positions)
        Q, K, V = self.query(X), self.key(X), self.value(X)
        scores = Q @ K.transpose(-2, -1) / Q.shape[-1] ** 0.5
        mask = nn.tensor(make_causal_mask(len(positions)))
        weights = F.softmax(scores.masked_fill(~mask, -np.inf), dim=-1)
        X = X + weights @ V  # a residual connection
        return self.output(X)  # (batch, position, vocabulary_size)

    # endregion


def pad_sequences(sequences: Sequence[Array], padding_value: int = 0) -> Array:
    """Return a row for each sequence of integers, padded on the right."""
    shape = len(sequences), max(map(len, sequences), default=0)
    padded = np.full(shape, padding_value)
    for row, sequence in zip(padded, sequences, strict=True):
        row[: len(sequence)] = sequence
    return padded


@dataclass(frozen=True)
class LanguageModel:
    """A trained `AttentionNetwork`. `classes_` is its sorted vocabulary."""

    module: AttentionNetwork
    classes_: Array

    def encode_text(self, text: str) -> Array:
        """Return the token index of each whitespace-separated word."""
        if not isinstance(text, str):
            raise ValueError(f"text must be a string, not {text!r}")
        words = text.split()
        max_length = self.module.position_embedding.num_embeddings
        if unknown := sorted(set(words) - set(self.classes_)):
            raise ValueError(f"text has out-of-vocabulary words {unknown}")
        if not 1 <= len(words) <= max_length:
            raise ValueError(f"text must have from 1 to {max_length} words")
        return np.searchsorted(self.classes_, words)

    @nn.no_grad()
    def predict_proba(self, text: str) -> Array:
        """Return each vocabulary word's probability of coming next."""
        logits = self.module(nn.tensor(self.encode_text(text)))
        return F.softmax(logits[-1], dim=0).numpy()

    def predict(self, text: str) -> str:
        """Return the most probable next word."""
        return str(self.classes_[self.predict_proba(text).argmax()])

    @nn.no_grad()
    def compute_attention_weights(self, text: str) -> Array:
        """Return the weight that each word (row) gives each word."""
        module, tokens = self.module, self.encode_text(text)
        X = module.token_embedding(tokens)
        X = X + module.position_embedding(nn.arange(len(tokens)))
        Q, K = module.query(X).numpy(), module.key(X).numpy()
        return compute_attention_weights(Q, K, make_causal_mask(len(tokens)))


def _as_sentences(values: Any, name: str) -> list[str]:
    is_collection = np.iterable(values) and not isinstance(values, str)
    sentences = list(values) if is_collection else []
    if not sentences or not all(
        isinstance(text, str) and len(text.split()) > 1 for text in sentences
    ):
        raise ValueError(
            f"{name} must be a list of strings, each of two words or more"
        )
    return sentences


@validate(
    sentences=_as_sentences,
    embedding_dim=positive_integer,
    learning_rate_init=positive,
    n_steps=non_negative_integer,
)
def fit_language_model(
    sentences: Sequence[str],
    embedding_dim: int = 32,
    learning_rate_init: float = 0.02,
    n_steps: int = 800,
    random_state: int | None = 0,
) -> LanguageModel:
    """Return a model trained to predict each word from those before it."""
    tokenized = [sentence.split() for sentence in sentences]
    vocabulary = np.unique([word for words in tokenized for word in words])
    encoded = [np.searchsorted(vocabulary, words) for words in tokenized]
    # The causal mask hides the padding from every real token.
    inputs = pad_sequences([tokens[:-1] for tokens in encoded])
    targets = pad_sequences([tokens[1:] for tokens in encoded], IGNORE_INDEX)
    max_length = max(map(len, encoded))
    with nn.fork_rng():
        nn.manual_seed(random_state)
        module = AttentionNetwork(len(vocabulary), max_length, embedding_dim)
        for parameter in module.parameters():
            nn.init.normal_(parameter, std=embedding_dim**-0.5)

    def compute_loss(batch: Array) -> nn.Tensor:
        logits = module(nn.Tensor(inputs[batch]))
        return F.cross_entropy(logits.flatten(0, 1), targets[batch].ravel())

    train_with_decay(
        module,
        compute_loss,
        n_samples=len(encoded),
        batch_size=12,
        learning_rate_init=learning_rate_init,
        decay=0.01,
        n_steps=n_steps,
        random_state=random_state,
        weight_decay=0.001,  # without it, some seeds generalize poorly
    )
    return LanguageModel(module, vocabulary)
