import numpy as np
import pytest

from library.nn.cases import MODULES, OPERATIONS, sample_normal
from mlbook import nn
from mlbook.nn import functional as F


def assert_gradients_match_finite_differences(compute_output, leaves, eps=1e-6):
    output = compute_output()
    (weights,) = sample_normal(output.shape, seed=7)
    output.backward(weights)
    for leaf in leaves:
        expected = np.zeros(leaf.shape)
        for index in np.ndindex(leaf.shape):
            original = leaf.data[index]
            for sign in (1, -1):
                leaf.data[index] = original + sign * eps
                with nn.no_grad():
                    expected[index] += sign * np.sum(compute_output().numpy() * weights) / (2 * eps)
            leaf.data[index] = original
        np.testing.assert_allclose(leaf.grad.numpy(), expected, rtol=1e-6, atol=1e-7, strict=True)


@pytest.mark.parametrize("name", OPERATIONS)
def test_operation_gradient(name):
    shapes, function = OPERATIONS[name]
    inputs = [nn.tensor(array, requires_grad=True) for array in sample_normal(*shapes)]
    assert_gradients_match_finite_differences(lambda: function(nn, F, *inputs), inputs)


@pytest.mark.parametrize("name", MODULES)
def test_module_gradient(name):
    arrays, build_module = MODULES[name]
    nn.manual_seed(0)
    module = build_module(nn)
    inputs = [nn.tensor(array, requires_grad=array.dtype == float) for array in arrays]
    leaves = [x for x in inputs if x.requires_grad] + list(module.parameters())
    assert_gradients_match_finite_differences(lambda: module(*inputs), leaves)


def test_every_function_layer_and_loss_has_a_case():
    assert set(F.__all__) <= OPERATIONS.keys()
    assert {*nn.layers.__all__, *nn.losses.__all__} <= MODULES.keys()
