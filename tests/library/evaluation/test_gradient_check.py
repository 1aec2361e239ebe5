import numpy as np
import pytest
from numpy.testing import assert_allclose

from mlbook.evaluation.gradient_check import compute_gradient_error, compute_numerical_gradient


@pytest.mark.parametrize("size", [1, 1e15])
def test_the_gradient_of_a_cube_at_any_size_and_shape(size):
    theta = size * np.array([[1, -2], [3, 0.5]])
    assert_allclose(compute_numerical_gradient(lambda t: np.sum(t**3), theta), 3 * theta**2)


def test_correct_gradients_pass_and_incorrect_ones_fail():
    assert compute_gradient_error(lambda t: (t @ t, 2 * t), [1, 2]) < 1e-9
    assert compute_gradient_error(lambda t: (t @ t, 2 * t), [0, 0]) == 0
    assert compute_gradient_error(lambda t: (t @ t, t), [1, 2]) == pytest.approx(1 / 3)
    assert compute_gradient_error(lambda t: (t @ t, -2 * t), [1, 2]) == pytest.approx(1)


def test_invalid_input_raises():
    with pytest.raises(ValueError, match="shape"):
        compute_gradient_error(lambda t: (0, [0]), [1, 2])
    with pytest.raises(ValueError, match="NaN"):
        compute_numerical_gradient(lambda t: np.nan, [1])
    with pytest.raises(ValueError, match="eps"):
        compute_numerical_gradient(np.sum, [1], eps=0)
