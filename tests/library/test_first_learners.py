import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, pairwise_distances_argmin, zero_one_loss
from sklearn.tree import DecisionTreeClassifier

from mlbook.datasets.blobs import make_four_blobs
from mlbook.first_learners import cluster, fit, loss, nearest_center, predict
from mlbook.unsupervised.kmeans import iterate_lloyd

seeds = st.integers(0, 10_000)


def test_predict_gives_integers_includes_the_threshold_and_broadcasts():
    assert predict([1, 2, 3], 2).tolist() == [0, 1, 1]
    y_pred = predict(np.array([1, 2, 3]), np.array([[1.5], [3.5]]))
    assert y_pred.dtype.kind == "i" and y_pred.tolist() == [[0, 1, 1], [0, 0, 0]]


@given(seeds)
def test_fit_returns_the_first_least_of_scikit_learns_losses(seed):
    rng = np.random.default_rng(seed)
    x, y, candidates = rng.normal(size=20), rng.integers(2, size=20), rng.normal(size=9)
    theta, losses = fit(x, y, candidates)
    assert losses == pytest.approx([zero_one_loss(y, x >= c) for c in candidates])
    assert theta == next(c for c in candidates if loss(c, x, y) == min(losses))
    assert type(loss(theta, x, y)) is float


@given(seeds)
def test_no_stump_makes_fewer_training_mistakes(seed):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=60)
    y = (x + rng.normal(scale=0.4, size=60) > 0).astype(int)
    stump = DecisionTreeClassifier(max_depth=1).fit(x[:, None], y)
    assert fit(x, y, [*x, x.max() + 1])[1].min() <= np.mean(stump.predict(x[:, None]) != y)


@given(seeds, st.integers(1, 5), st.integers(1, 4))
def test_nearest_center_agrees_with_scikit_learn(seed, k, d):
    rng = np.random.default_rng(seed)
    points, centers = rng.normal(size=(30, d)), rng.normal(size=(k, d))
    assert np.array_equal(
        nearest_center(points, centers), pairwise_distances_argmin(points, centers)
    )


@given(seeds)
def test_cluster_ends_where_kmeans_does_from_the_same_start(seed):
    X = make_four_blobs(seed)[0]
    start = cluster(X, 3, seed, iters=0)[1]
    # scikit-learn relocates the center of an empty cluster.
    if all(len(set(labels)) == 3 for labels, _ in iterate_lloyd(X, start, 100)):
        sklearn_model = KMeans(3, init=start, n_init=1, tol=0).fit(X)
        labels, centers = cluster(X, 3, seed, iters=100)
        assert np.array_equal(labels, sklearn_model.labels_)
        assert centers == pytest.approx(
            sklearn_model.cluster_centers_
        )  # the same means, up to rounding


@given(seeds, st.integers(1, 12))
def test_repeated_points_never_give_nan_and_the_loss_never_rises(seed, k):
    points = np.random.default_rng(seed).integers(2, size=(12, 2))
    original = points.copy()
    labels, centers = cluster(points, k, seed)
    assert np.isfinite(centers).all() and centers.shape == (k, 2)
    assert np.array_equal(labels, nearest_center(points, centers))
    assert np.array_equal(points, original)
    losses = [((points - c[g]) ** 2).sum() for g, c in iterate_lloyd(points, points[:k])]
    assert np.all(np.diff(losses) <= 1e-12)


def test_about_a_third_of_starts_miss_the_blobs():
    X, y, blob = make_four_blobs()
    assert np.bincount(y).tolist() == [40, 40]
    is_local_minimum = [
        adjusted_rand_score(blob, cluster(X, 4, seed)[0]) < 1 for seed in range(150)
    ]
    assert 0.2 < np.mean(is_local_minimum) < 0.45


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cluster(np.ones((3, 2)), 0), "k must be"),
        (lambda: loss([1, 2], [1, 2], [0, 1]), "theta must be a number"),
        (lambda: fit([1, 2, 3, 4], [-1, -1, 1, 1], [0, 2.5, 5]), r"0 and 1, but has \[-1, 1\]"),
        (lambda: loss(0, [1, 2], [1, 2]), r"has \[1, 2\]"),
        (lambda: loss(0, [1, 2], ["no", "yes"]), "'no', 'yes'"),
        (lambda: predict([1, np.nan], 0), "x contains NaN"),
        (lambda: predict([1], np.nan), "theta contains NaN"),
        (lambda: cluster(np.ones((3, 2)), 4), "k must be"),
        (lambda: cluster([[1, np.nan]], 1), "NaN"),
        (lambda: loss(0, [1, 2], [1]), "x has 2, y has 1"),
        (lambda: fit([1], [1], []), "candidates"),
        (lambda: nearest_center(np.ones((3, 2)), np.ones((1, 3))), "columns"),
    ],
)
def test_bad_input_is_a_clear_error(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@given(seeds, st.integers(0, 12))
def test_cluster_equals_the_last_step_of_iterate_lloyd(seed, iters):
    X = make_four_blobs(seed)[0]
    *_, expected = iterate_lloyd(X, cluster(X, 4, seed, iters=0)[1], iters)
    for actual_array, expected_array in zip(cluster(X, 4, seed, iters), expected, strict=True):
        assert np.array_equal(actual_array, expected_array)


def test_the_unchecked_listing_averages_integer_points():
    _, centers = cluster.__wrapped__(np.array([[1], [2]]), 1)
    assert centers.tolist() == [[1.5]]
