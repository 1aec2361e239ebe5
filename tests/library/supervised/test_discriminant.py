from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from mlbook.supervised.discriminant import fit_lda
from support.random_problems import classification, seeds


@given(seeds)
def test_matches_scikit_learn(seed):
    X, y, X_new = classification(seed)
    sklearn_model = LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
    # Our extra variance of 1e-10 is the only difference.
    assert_allclose(
        fit_lda(X, y).predict_proba(X_new), sklearn_model.predict_proba(X_new), atol=1e-7
    )


def test_a_feature_that_separates_the_classes_is_used():
    X = [[0, 1], [0, 2], [1, 1], [1, 2]]
    assert fit_lda(X, list("aabb")).predict(X).tolist() == list("aabb")
