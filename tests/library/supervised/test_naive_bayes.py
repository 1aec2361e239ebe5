import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlbook.supervised.discriminant import fit_lda
from mlbook.supervised.naive_bayes import (
    compute_gaussian_logpdf,
    fit_gaussian_bayes,
    fit_multinomial_bayes,
    trace_posterior,
)
from mlbook.supervised.sparse_text import count_sparse
from mlbook.supervised.text import fit_count_vectorizer
from support.random_problems import classification, seeds


@given(seeds, st.floats(0.01, 5))
def test_multinomial_matches_scikit_learn(seed, alpha):
    X, y, X_new = classification(seed)
    X, X_new = np.abs(X).round(), np.abs(X_new).round()
    sklearn_model = MultinomialNB(alpha=alpha).fit(X, y)
    # The same formula, so rounding alone.
    model = fit_multinomial_bayes(X, y, alpha)
    assert_allclose(model.predict_proba(X_new), sklearn_model.predict_proba(X_new), atol=1e-12)


@given(seeds)
def test_gaussian_matches_scikit_learn_on_scaled_features(seed):
    X, y, X_new = classification(seed)
    # GaussianNB smooths by the largest variance, and ours by each feature's own. The two
    # are equal on standardized features.
    model, sklearn_model = (
        fit_gaussian_bayes(X, y),
        make_pipeline(StandardScaler(), GaussianNB()).fit(X, y),
    )
    assert_allclose(model.predict_proba(X_new), sklearn_model.predict_proba(X_new), atol=1e-10)
    assert_array_equal(model.predict(X_new), sklearn_model.predict(X_new))


def test_a_feature_that_never_varied_is_no_evidence():
    X, y, X_new = classification(0)
    model = fit_gaussian_bayes(np.c_[X, np.full(len(X), 0.1)], y)
    expected = fit_gaussian_bayes(X, y).predict_proba(X_new)
    assert_allclose(model.predict_proba(np.c_[X_new, np.full(len(X_new), 1e6)]), expected)


def test_evidence_word_by_word_matches_a_hand_calculation():
    texts = ["win cash", "win win", "lunch cash"]
    vectorizer = fit_count_vectorizer(texts)
    model = fit_multinomial_bayes(vectorizer.transform(texts), ["spam", "spam", "ham"])
    words, posteriors = trace_posterior(model, vectorizer, "Win a free lunch")
    assert words == ["win", "lunch"]
    odds = np.cumprod([2, (4 / 7) / (1 / 5), (1 / 7) / (2 / 5)])
    assert_allclose(posteriors[:, 1], odds / (1 + odds))
    assert model.predict(vectorizer.transform(["win", "lunch"])).tolist() == ["spam", "ham"]


def test_bad_input_is_named():
    with pytest.raises(ValueError, match="negative"):
        fit_multinomial_bayes([[-1]], [0])
    with pytest.raises(ValueError, match="alpha"):
        fit_multinomial_bayes([[1]], [0], alpha=0)


def test_sparse_counts_give_the_same_model():
    texts, y = ["win cash", "win win", "", "lunch cash", "!"], [1, 1, 2, 2, 3]
    vectorizer = fit_count_vectorizer(texts)
    dense, sparse = vectorizer.transform(texts), count_sparse(vectorizer, texts)
    model = fit_multinomial_bayes(sparse, y)
    assert_allclose(model.predict_proba(sparse), MultinomialNB().fit(dense, y).predict_proba(dense))
    with pytest.raises(ValueError, match="columns"):
        model.predict(count_sparse(fit_count_vectorizer(["win"]), texts))


@pytest.mark.parametrize("fit", [fit_gaussian_bayes, fit_multinomial_bayes, fit_lda])
@pytest.mark.parametrize("labels", [(1, 2), (-1, 1), ("b", "a")])
def test_data_frames_and_labels_are_checked(fit, labels):
    X, y = pd.DataFrame({"a": [9, 8, 1, 0], "b": [0, 2, 7, 9]}), np.repeat(labels, 2)
    model = fit(X, pd.Series(y))
    assert_array_equal(model.predict(X), y)
    with pytest.raises(ValueError, match="order"):
        model.predict(X[["b", "a"]])
    with pytest.raises(ValueError, match="NaN"):
        model.predict_proba([[0, np.nan]])
    with pytest.raises(ValueError, match="continuous"):
        fit(X, [0.1, 0.2, 0.3, 0.4])


def test_gaussian_logpdf_matches_scipy():
    X = [[0, 1], [2, -3]]
    assert_allclose(compute_gaussian_logpdf(X, [1, 0], [4, 9]), norm.logpdf(X, [1, 0], [2, 3]))
    with pytest.raises(ValueError, match="var must be positive"):
        compute_gaussian_logpdf(X, 0, 0)
