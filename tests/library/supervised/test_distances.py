import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

from mlbook.supervised.distances import manhattan_distances, squared_distances
from support.random_problems import regression, seeds


@given(seeds)
def test_matches_scipy_near_and_far_from_the_origin(seed):
    A, _, B = regression(seed)
    A[::2] += 1e9
    B[::2] += 1e9
    # Both sum the same differences, so only the order of rounding differs.
    assert_allclose(squared_distances(A, B), cdist(A, B, "sqeuclidean"), rtol=1e-13)
    assert_allclose(manhattan_distances(A, B), cdist(A, B, "cityblock"), rtol=1e-13)
    assert not squared_distances(A, A).diagonal().any()


def test_memory_does_not_multiply_by_the_number_of_features():
    A = np.random.default_rng(0).normal(size=(400, 50))
    tracemalloc.start()
    distances = squared_distances(A, A)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * distances.nbytes
    assert_allclose(distances, cdist(A, A, "sqeuclidean"))


@pytest.mark.parametrize("distance", [squared_distances, manhattan_distances])
@pytest.mark.parametrize(
    ("B", "message"), [([[1, 2]], "columns"), ([[np.nan]], "NaN"), ([[1e308]], "1e100")]
)
def test_bad_input_is_named(distance, B, message):
    with pytest.raises(ValueError, match=message):
        distance([[-1.0]], B)


@pytest.mark.parametrize("distance", [squared_distances, manhattan_distances])
def test_data_frames_need_the_same_column_order(distance):
    frame = pd.DataFrame({"a": [0, 1], "b": [5, 5]})
    assert distance(B=frame, A=frame).tolist() == [[0, 1], [1, 0]]
    with pytest.raises(ValueError, match=r"\['a', 'b'\] and \['b', 'a'\]"):
        distance(frame, frame[["b", "a"]])
