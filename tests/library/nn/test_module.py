import pickle

import numpy as np
import pytest

from mlbook import nn


class TiedModel(nn.Module):
    def __init__(self):
        super().__init__()
        self.scale = nn.Parameter(nn.ones(1))
        self.embedding = nn.Embedding(3, 2)
        self.blocks = nn.ModuleList([nn.Sequential(nn.Linear(2, 2), nn.ReLU())])
        self.output = nn.Linear(2, 3, bias=False)
        self.output.weight = self.embedding.weight

    def forward(self, tokens):
        return self.scale * self.output(self.blocks[0](self.embedding(tokens)))


def test_a_shared_parameter_is_listed_once_and_saved_under_both_names():
    model = TiedModel()
    names = ["scale", "embedding.weight", "blocks.0.0.weight", "blocks.0.0.bias"]
    assert list(dict(model.named_parameters())) == names
    assert list(model.state_dict()) == [*names, "output.weight"]


def test_load_state_dict_and_pickle_reproduce_the_output():
    source, target = TiedModel(), TiedModel()
    expected = source([0, 2]).tolist()
    target.load_state_dict(source.state_dict())
    nn.init.zeros_(source.scale)
    assert target([0, 2]).tolist() == expected
    assert pickle.loads(pickle.dumps(target))([0, 2]).tolist() == expected


def test_load_state_dict_names_a_mismatch_and_changes_nothing():
    layer = nn.Linear(2, 3)
    expected = layer.weight.tolist()
    with pytest.raises(RuntimeError, match=r"missing keys \['bias'\]"):
        layer.load_state_dict({"weight": np.ones((3, 2))})
    with pytest.raises(RuntimeError, match=r"'bias'.*shape"):
        layer.load_state_dict({"weight": np.ones((3, 2)), "bias": np.ones(1)})
    assert layer.weight.tolist() == expected


def test_the_mode_and_zero_grad_reach_every_submodule():
    model = TiedModel()
    assert {module.training for module in model.eval().modules()} == {False}
    assert model.train().blocks[0][1].training
    model([0]).sum().backward()
    assert all(parameter.grad is not None for parameter in model.parameters())
    model.zero_grad()
    assert all(parameter.grad is None for parameter in model.parameters())


def test_sequential_slices_share_their_modules():
    model = nn.Sequential(nn.Linear(1, 2), nn.ReLU(), nn.Linear(2, 1))
    assert list(model[::2]) == [model[0], model[-1]]
    with pytest.raises(TypeError, match="Module instance"):
        nn.Sequential(nn.ReLU)


def test_fork_rng_restores_the_generator():
    nn.manual_seed(3)
    expected = nn.randn(2).tolist()
    nn.manual_seed(3)
    with nn.fork_rng():
        assert nn.randn(2).tolist() == expected
        nn.manual_seed(4)
    assert nn.randn(2).tolist() == expected


@pytest.mark.parametrize(
    "initialize, variance",
    [
        (nn.init.kaiming_normal_, 2 / 180),
        (nn.init.xavier_normal_, 2 / (180 + 900)),
        (nn.init.xavier_uniform_, 2 / (180 + 900)),
        (lambda weight: weight, 1 / (3 * 180)),
    ],
)
def test_initial_variance(initialize, variance):
    nn.manual_seed(0)
    weight = initialize(nn.Conv2d(20, 100, 3).weight)
    assert weight.var().item() == pytest.approx(variance, rel=0.05)


def test_a_plain_tensor_cannot_replace_a_parameter():
    layer = nn.Linear(2, 3)
    with pytest.raises(TypeError, match="weight must be a Parameter"):
        layer.weight = nn.zeros(3, 2)
    layer.bias = None
    assert [name for name, _ in layer.named_parameters()] == ["weight"]
