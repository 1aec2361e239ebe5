"""Every wrapper passes scikit-learn's own checks."""

import inspect
from pydoc import locate

import pytest
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    check_estimator,
)

from mlbook import estimators

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", estimators.__all__)
def test_check_estimator(name):
    estimator = getattr(estimators, name)()
    if "n_estimators" in estimator.get_params():
        estimator.set_params(n_estimators=20)  # the checks fit over 100 times
    results = check_estimator(estimator, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) >= 35
    check_dataframe_column_names_consistency(name, estimator)


@pytest.mark.parametrize("name", estimators.__all__)
def test_names_are_those_of_the_counterpart(name):
    wrapper, counterpart = getattr(estimators, name), locate(estimators.COUNTERPARTS[name])
    assert counterpart.__name__ == name and not issubclass(wrapper, counterpart)
    parameters = set(wrapper().get_params())
    assert parameters <= set(inspect.signature(counterpart).parameters)
