import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import mutually_broadcastable_shapes

from mlbook import nn


def make_leaf(data):
    return nn.tensor(data, requires_grad=True)


@given(mutually_broadcastable_shapes(num_shapes=2, max_dims=4))
def test_broadcast_gradients_count_each_use(shapes):
    a, b = (nn.ones(shape, requires_grad=True) for shape in shapes.input_shapes)
    output = a * b
    output.sum().backward()
    for leaf in (a, b):
        assert leaf.grad.shape == leaf.shape
        assert (leaf.grad.numpy() == output.numel() / leaf.numel()).all()


def test_a_deep_graph_does_not_overflow_the_stack():
    x = y = make_leaf(0)
    for _ in range(20_000):
        y = y + x
    y.backward()
    assert x.grad.item() == 20_001


def test_gradients_accumulate_in_separate_arrays():
    a, b = make_leaf([1, 2]), make_leaf([3, 4])
    (a + b).sum().backward()
    a.sum().backward()
    assert (a.grad.tolist(), b.grad.tolist()) == ([2, 2], [1, 1])


def test_only_leaves_and_retaining_tensors_store_gradients():
    x, constant = make_leaf(2), nn.tensor(3.0)
    u = x * constant
    v = u + 1
    v.retain_grad()
    (v * v).backward()
    assert (x.grad.item(), v.grad.item(), u.grad, constant.grad) == (42, 14, None, None)


def test_detach_and_no_grad_cut_the_graph():
    x = make_leaf(3)
    (x * x.detach()).backward()
    assert x.grad.item() == 3
    with pytest.raises(KeyError), nn.no_grad():
        assert not (x * x).requires_grad
        raise KeyError
    assert (x * x).requires_grad


def test_a_manual_update_modifies_the_leaf_in_place():
    w = original = make_leaf([1, 2])
    (w**2).sum().backward()
    with nn.no_grad():
        w -= 0.25 * w.grad
        w.grad.zero_()
    assert w is original
    assert (w.tolist(), w.grad.tolist()) == ([0.5, 1], [0, 0])


def test_augmented_assignment_to_a_result_is_recorded():
    x, total = make_leaf(3), nn.zeros(())
    total += x
    total *= x
    total.backward()
    assert x.grad.item() == 6


def test_an_array_on_the_left_gives_a_tensor():
    w = make_leaf([1, 2])
    (np.ones(2) - np.array([[3, 4], [5, 6]]) @ w).sum().backward()
    assert w.grad.tolist() == [-8, -10]


def test_tensor_copies_its_data_and_prints_its_values():
    array = np.array([1.0, 2.0])
    x = nn.tensor(array)
    array[0] = 9
    assert (repr(x), f"{x.sum():.1f}") == ("tensor([1., 2.])", "3.0")


def test_backward_refuses_a_graph_whose_inputs_changed():
    x, constant = make_leaf([1, 2]), nn.ones(2)
    loss = (x * constant).sum()
    constant[0] = 5
    with pytest.raises(RuntimeError, match="modified in place"):
        loss.backward()


@pytest.mark.parametrize(
    "make_alias",
    [nn.Tensor.detach, nn.Parameter, lambda x: x[0], lambda x: x.T, lambda x: x.view(-1)[1:]],
)
def test_backward_refuses_a_modification_through_shared_memory(make_alias):
    x = make_leaf([[1, 2], [3, 4]])
    loss = (x * x).sum()
    with nn.no_grad():
        make_alias(x).zero_()
    with pytest.raises(RuntimeError, match="modified in place"):
        loss.backward()


def test_backward_refuses_a_modified_output_or_base():
    x, data = make_leaf(1), nn.ones(4)
    output, loss = x.exp(), (x * data[:2]).sum()
    with nn.no_grad():
        output += 1
        data *= 2
    for result in (output, loss):
        with pytest.raises(RuntimeError, match="modified in place"):
            result.backward()


def test_modifying_a_copy_leaves_the_graph_valid():
    x = make_leaf([1, 2])
    loss = (x * x).sum()
    with nn.no_grad():
        x.clone().zero_()
        x[[0, 1]].zero_()
    loss.backward(retain_graph=True)
    loss.backward()
    assert x.grad.tolist() == [4, 8]


@pytest.mark.parametrize("convert", [np.array, nn.tensor])
@pytest.mark.parametrize(
    "values, compute, expected",
    [
        ([1, 1], lambda x, index: x[index], [0, 2]),
        ([1, 1], lambda x, index: x.gather(0, index), [0, 2]),
        ([True, False], lambda x, mask: x[mask], [1, 0]),
        ([True, False], lambda x, mask: x.masked_fill(mask, 0), [0, 1]),
        ([True, False], lambda x, mask: nn.where(mask, x, 0), [1, 0]),
    ],
)
def test_reusing_an_index_buffer_keeps_the_gradient(convert, values, compute, expected):
    x, buffer = make_leaf([1, 2]), convert(values)
    loss = compute(x, buffer).sum()
    buffer[:] = 0
    loss.backward()
    assert x.grad.tolist() == expected


def test_reusing_an_array_operand_keeps_the_gradient():
    x, buffer = make_leaf([1, 2]), np.array([3.0, 4.0])
    loss = (x * buffer).sum()
    buffer[:] = 0
    loss.backward()
    assert x.grad.tolist() == [3, 4]


def test_integer_indices_apply_before_array_indices():
    values = np.arange(24.0).reshape(2, 3, 4)
    x = make_leaf(values)
    selected = x[1, :, [2, 2]]
    assert selected.tolist() == values[1][:, [2, 2]].tolist()
    selected.sum().backward()
    assert x.grad[1, :, 2].tolist() == [2, 2, 2]
    with nn.no_grad():
        x[0, :, [0, 1]] = nn.tensor([[1, 2], [3, 4], [5, 6]])
    assert x[0, :, :2].tolist() == [[1, 2], [3, 4], [5, 6]]


def test_extremes_keep_their_dtype():
    pixels = nn.tensor(np.array([1, 0, 255], dtype=np.uint8))
    assert (repr(pixels.min()), repr(pixels.max())) == ("tensor(0)", "tensor(255)")
    assert pixels.min(dim=0).indices.item() == 1
    assert np.isnan(nn.tensor([1, np.nan]).max().item())


@pytest.mark.parametrize(
    "call, error, message",
    [
        (lambda: make_leaf([1, 2]).backward(), RuntimeError, "scalar"),
        (lambda: make_leaf([1, 2]).backward([1]), RuntimeError, "shape"),
        (lambda: nn.tensor(1.0).backward(), RuntimeError, "requires_grad"),
        (lambda: make_leaf(np.nan).backward(), ValueError, "diverged"),
        (lambda: make_leaf(1).numpy(), RuntimeError, "detach"),
        (lambda: make_leaf(1).zero_(), RuntimeError, "no_grad"),
        (lambda: make_leaf(1).__isub__(1), RuntimeError, "no_grad"),
        (lambda: nn.tensor([1]).__iadd__(0.5), RuntimeError, "cannot store"),
        (lambda: nn.tensor(1).requires_grad_(), RuntimeError, "no gradient"),
        (lambda: nn.tensor(["a"]), ValueError, "real numbers"),
        (lambda: nn.ones(2).masked_fill([0, 1], 0), ValueError, "boolean"),
        (lambda: nn.ones(2, 2).gather(1, [0, 1]), ValueError, "dimensions"),
    ],
)
def test_misuse_is_refused(call, error, message):
    with pytest.raises(error, match=message):
        call()
