from itertools import permutations, product

import numpy as np
import pytest

from mlbook import nn
from mlbook.evaluation.gradient_check import compute_numerical_gradient
from mlbook.evaluation.splitting import split_indices
from mlbook.nn import functional as F
from mlbook.supervised.language_model import AttentionNetwork, fit_language_model, pad_sequences


@pytest.fixture(scope="module")
def model():
    sentences = ["a x p", "b x q", "b x q", "b y q", "b y q"]
    return fit_language_model(sentences, embedding_dim=8, n_steps=300)


def test_gradients_match_finite_differences():
    nn.manual_seed(0)
    module = AttentionNetwork(4, 3, 2)

    def compute_loss():
        logits = module(nn.tensor([[0, 1, 1], [3, 2, 0]]))
        return F.cross_entropy(logits.flatten(0, 1), [1, 1, 2, 2, 0, -100])

    compute_loss().backward()
    for parameter in module.parameters():

        def compute_loss_at(values, parameter=parameter):
            parameter.data = values
            return compute_loss().item()

        original = parameter.data
        expected = compute_numerical_gradient(compute_loss_at, original)
        parameter.data = original
        assert parameter.grad.numpy() == pytest.approx(expected, abs=1e-7)


def test_it_learns_the_frequencies_of_its_text(model):
    assert (model.predict("a x"), model.predict(" b  x\r\n")) == ("p", "q")
    probabilities = dict(zip(model.classes_, model.predict_proba("b"), strict=True))
    assert [probabilities["x"], probabilities["y"]] == pytest.approx([0.5, 0.5], abs=0.02)


def test_logits_depend_on_neither_padding_nor_other_sequences(model):
    with nn.no_grad():
        batched = model.module(nn.tensor(pad_sequences([[3, 2], [0, 1, 4]])))
        assert batched[0, :2].numpy() == pytest.approx(model.module(nn.tensor([3, 2])).numpy())


def test_the_reported_attention_weights_reproduce_the_logits(model):
    module, tokens = model.module, model.encode_text("b x q")
    weights = model.compute_attention_weights("b x q")
    assert np.triu(weights, 1).sum() == 0
    with nn.no_grad():
        X = module.token_embedding(tokens) + module.position_embedding.weight
        expected = module.output(X + weights @ module.value(X))
        assert module(tokens).numpy() == pytest.approx(expected.numpy())


@pytest.mark.parametrize(
    "text, message", [("z", "vocabulary"), ("", "1 to 3"), ("a " * 4, "to 3"), (["a"], "string")]
)
def test_invalid_text_is_refused(model, text, message):
    with pytest.raises(ValueError, match=message):
        model.predict(text)


@pytest.mark.parametrize("sentences", [[], ["a"], "a b", ["a b", np.nan]])
def test_training_needs_sentences(sentences):
    with pytest.raises(ValueError, match="sentences must be a list"):
        fit_language_model(sentences)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_defaults_learn_to_follow_the_first_noun_on_other_splits(seed):
    pairs = np.array(list(permutations(range(8), 2)))
    train, test = split_indices(len(pairs), 0.2, seed)

    def make_examples(pairs):
        fillers = list(product(["", "old"], ["near", "behind"], ["", "old"]))
        return [
            (f"the {a} noun{i} {preposition} the {b} noun{j}", f"verb{i}")
            for i, j in pairs
            for a, preposition, b in fillers
        ]

    def compute_accuracy(examples):
        return np.mean([model.predict(text) == verb for text, verb in examples])

    corpus = [f"{text} {verb} ." for text, verb in make_examples(pairs[train])]
    model = fit_language_model(corpus, random_state=seed)
    assert compute_accuracy(make_examples(pairs[test])) > 0.9
    assert compute_accuracy([(f"near the noun{j} the noun{i}", f"verb{i}") for i, j in pairs]) < 0.1
