"""The spiral classifier of "Neural networks", in PyTorch."""

# region: train_spirals
import torch
from torch import nn
from torch.nn import functional as F

model = nn.Sequential(
    nn.Linear(2, 16),
    nn.ReLU(),
    nn.Linear(16, 16),
    nn.ReLU(),
    nn.Linear(16, 2),
).double()


def train_model(inputs: torch.Tensor, targets: torch.Tensor) -> None:
    optimizer = torch.optim.Adam(model.parameters(), lr=0.02)
    for _ in range(300):
        loss = F.cross_entropy(model(inputs), targets)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    # endregion
