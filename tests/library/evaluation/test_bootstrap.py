import numpy as np
import pandas as pd
import pytest

from mlbook.evaluation.bootstrap import bootstrap_statistic, compute_percentile_interval
from mlbook.evaluation.metrics import accuracy_score


def test_the_standard_deviation_of_a_mean_is_its_standard_error():
    x = np.random.default_rng(1).exponential(size=100)
    # 4,000 resamples measure a standard deviation to about 1%.
    estimates = bootstrap_statistic(np.mean, x, n_resamples=4000)
    assert estimates.std() == pytest.approx(x.std() / 10, rel=0.04)


def test_intervals_have_the_stated_coverage():
    samples = np.random.default_rng(0).normal(size=(200, 60))
    intervals = [
        compute_percentile_interval(bootstrap_statistic(np.mean, x, n_resamples=100), 0.8)
        for x in samples
    ]
    # The tolerance is three standard errors of a proportion of 200.
    assert np.mean([low < 0 < high for low, high in intervals]) == pytest.approx(0.8, abs=0.085)
    assert compute_percentile_interval(range(101), 0.9) == pytest.approx((5, 95))


def test_rows_stay_paired_whatever_their_index():
    labels = list("abcde")
    y_pred = pd.Series(labels, [9, 7, 5, 3, 1])
    assert (bootstrap_statistic(accuracy_score, labels, y_pred, n_resamples=20) == 1).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bootstrap_statistic(accuracy_score, [1], [1, 2]), r"lengths \[1, 2\]"),
        (lambda: bootstrap_statistic(np.mean), r"lengths \[\]"),
        (lambda: bootstrap_statistic(np.mean, []), "a row per sample"),
        (lambda: bootstrap_statistic(np.mean, [1], n_resamples=0), "n_resamples"),
        (lambda: bootstrap_statistic(np.mean, [1, np.nan]), "NaN"),
        (lambda: compute_percentile_interval([1, 2], 95), "confidence_level"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
