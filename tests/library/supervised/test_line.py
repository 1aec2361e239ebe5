import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

from mlbook.evaluation.metrics import mean_squared_error, root_mean_squared_error
from mlbook.supervised.line import fit_line, solve_normal_equations
from support.random_problems import regression, seeds


def test_eight_temperatures_give_the_conversion():
    celsius = np.array([-40, -10, 0, 8, 15, 22, 38, 100])
    line = fit_line(celsius, 1.8 * celsius + 32)
    assert_allclose([line.slope, line.intercept, line.predict(37)], [1.8, 32, 98.6])


def test_hours_and_scores():
    hours, scores = [1, 2, 3, 4, 5], [40, 52, 58, 72, 80]
    line = fit_line(hours, scores)
    assert_allclose([line.intercept, line.slope], [30.4, 10])
    assert_allclose(scores - line.predict(hours), [-0.4, 1.6, -2.4, 1.6, -0.4])
    assert_allclose(line.predict([6, 2.5]), [90.4, 55.4])


def test_areas_and_prices():
    areas, prices = [1000, 1500, 1800, 2400, 3000], [250, 380, 410, 540, 620]
    line = fit_line(areas, prices)
    assert f"{line.slope:.4f} {line.intercept:.2f} {line.predict(2000):.1f}" == "0.1834 84.23 451.0"
    y_pred = line.predict(areas)
    assert f"{mean_squared_error(prices, y_pred):.2f}" == "241.78"
    assert f"{root_mean_squared_error(prices, y_pred):.2f}" == "15.55"
    assert_allclose(solve_normal_equations(np.c_[areas], prices), [line.intercept, line.slope])


@given(seeds)
def test_matches_scikit_learn(seed):
    X, y, _ = regression(seed)
    # Exact solutions of well-conditioned problems differ by rounding alone.
    sklearn_model = LinearRegression().fit(X, y)
    assert_allclose(
        solve_normal_equations(X, y), [sklearn_model.intercept_, *sklearn_model.coef_], atol=1e-9
    )
    line, sklearn_model = fit_line(X[:, 0], y), LinearRegression().fit(X[:, :1], y)
    assert_allclose(
        [line.intercept, line.slope], [sklearn_model.intercept_, *sklearn_model.coef_], atol=1e-9
    )


def test_a_line_far_from_the_origin_keeps_its_slope():
    assert fit_line(1e12 + np.arange(5), 3 * np.arange(5)).slope == 3


@pytest.mark.parametrize(
    ("x", "message"),
    [
        ([0.1] * 3, "different"),
        ([1, 2], "x has 2, y has 3"),
        ([1, 2, np.nan], "NaN"),
        ([1e200] * 3, "scale"),
    ],
)
def test_invalid_x_raises(x, message):
    with pytest.raises(ValueError, match=message):
        fit_line(x, [1, 2, 3])


@pytest.mark.parametrize("X", [[[0.1]] * 3, [[0]] * 3, [[1, 2], [2, 4], [4, 8]], np.eye(3)])
def test_normal_equations_refuse_collinear_features(X):
    with pytest.raises(ValueError, match="singular"):
        solve_normal_equations(X, [1, 2, 3])


def test_predict_converts_lists_and_refuses_nan():
    line = fit_line([0, 1], [1, 3])
    assert line.predict([2, 3]).tolist() == [5, 7]
    with pytest.raises(ValueError, match="x contains NaN"):
        line.predict([np.nan])
