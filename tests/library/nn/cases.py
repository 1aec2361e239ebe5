"""Calls that run unchanged on `mlbook.nn` and on PyTorch.

`tests/library/nn` checks their gradients numerically, and `tests/reference` against PyTorch.
"""

import numpy as np

MASK = [[True, False, True], [False, True, False]]
SCALAR, VECTOR, MATRIX, BATCH, IMAGES = (), (3,), (2, 3), (4, 2, 3), (2, 3, 5, 6)

# name: (input shapes, function of the top-level namespace, `functional`, and the inputs)
OPERATIONS = {
    "add": ([BATCH, (2, 1)], lambda T, F, a, b: 1 + a + b),
    "add scalar tensor": ([MATRIX, SCALAR], lambda T, F, a, b: a + b),
    "sub": ([(2, 1), VECTOR], lambda T, F, a, b: 1 - a - b),
    "mul": ([BATCH, VECTOR], lambda T, F, a, b: 2 * a * b * a),
    "truediv": ([MATRIX, VECTOR], lambda T, F, a, b: a / (2 + b * b) + 1 / (2 + a * a)),
    "pow": ([MATRIX, VECTOR], lambda T, F, a, b: (1 + a**2) ** b + 2**a + a**0),
    "neg": ([MATRIX], lambda T, F, a: -a),
    "matmul": ([MATRIX, (3, 4)], lambda T, F, a, b: a @ b),
    "matmul batches": ([(5, 1, 2, 3), (4, 3, 2)], lambda T, F, a, b: a @ b),
    "matmul batch by matrix": ([BATCH, (3, 2)], lambda T, F, a, b: a @ b),
    "matmul batch by vector": ([BATCH, VECTOR], lambda T, F, a, b: a @ b),
    "matmul vector by batch": ([(2,), BATCH], lambda T, F, a, b: a @ b),
    "matmul vectors": ([VECTOR, VECTOR], lambda T, F, a, b: a @ b),
    "exp": ([MATRIX], lambda T, F, a: a.exp()),
    "log": ([MATRIX], lambda T, F, a: (1 + a * a).log()),
    "sqrt": ([MATRIX], lambda T, F, a: (1 + a * a).sqrt()),
    "abs": ([BATCH], lambda T, F, a: a.abs()),
    "clamp": ([BATCH], lambda T, F, a: a.clamp(-0.5, 0.7) + a.clamp(min=0.1)),
    "clone": ([MATRIX], lambda T, F, a: a.clone()),
    "masked_fill": ([BATCH], lambda T, F, a: a.masked_fill(T.tensor(MASK), 3.0)),
    "sum": ([BATCH], lambda T, F, a: a.sum() * a.sum(1) + a.sum((0, -1), keepdim=True)[:, :1]),
    "mean": ([BATCH], lambda T, F, a: a.mean() * a.mean(0) + a.mean(-1, keepdim=True)),
    "var": ([BATCH], lambda T, F, a: a.var() * a.var(-1, correction=0, keepdim=True)),
    "max": ([BATCH], lambda T, F, a: a.max() * a.max(0).values + a.max(-1, keepdim=True)[0]),
    "min": ([BATCH], lambda T, F, a: a.min() * a.min(1).values + a.min(1).indices),
    "argmax": ([BATCH], lambda T, F, a: a * a.argmax(0)),
    "slice": ([BATCH], lambda T, F, a: a[1:, None, ..., ::2]),
    "repeated indices": ([BATCH], lambda T, F, a: a[T.tensor([0, 0, 3]), :, T.tensor([1, 1, 2])]),
    "boolean index": ([BATCH], lambda T, F, a: a[a > 0]),
    "gather": ([MATRIX], lambda T, F, a: a.gather(1, T.tensor([[2, 2], [0, 1]]))),
    "reshape": ([BATCH], lambda T, F, a: a.reshape(3, -1) * a.view((3, 8))),
    "flatten": ([IMAGES], lambda T, F, a: a.flatten(1, 2) * a.flatten()[:6]),
    "squeeze": ([(2, 1, 3)], lambda T, F, a: a.squeeze(0).squeeze().unsqueeze(-1)),
    "permute": ([BATCH], lambda T, F, a: a.permute(-1, 0, 1) * a.permute((2, 0, 1))),
    "transpose": ([BATCH], lambda T, F, a: a.transpose(0, 2) * a[0].T.unsqueeze(-1)),
    "mT": ([BATCH], lambda T, F, a: a.mT @ a),
    "cat": ([MATRIX, (2, 1)], lambda T, F, a, b: T.cat([a, b, a], dim=-1)),
    "stack": ([MATRIX, MATRIX], lambda T, F, a, b: T.stack([a, b], dim=1)),
    "where": ([BATCH, VECTOR], lambda T, F, a, b: T.where(a <= b, a, b)),
    "zeros": ([MATRIX], lambda T, F, a: a + T.zeros(4, 1, 1)),
    "ones": ([MATRIX], lambda T, F, a: a + T.ones((4, 1, 1))),
    "arange": ([MATRIX], lambda T, F, a: a * T.arange(1, 7, 2)),
    "relu": ([BATCH], lambda T, F, a: F.relu(a)),
    "leaky_relu": ([BATCH], lambda T, F, a: F.leaky_relu(a, 0.2)),
    "tanh": ([MATRIX], lambda T, F, a: F.tanh(a)),
    "sigmoid": ([MATRIX], lambda T, F, a: F.sigmoid(a)),
    "softmax": ([BATCH], lambda T, F, a: F.softmax(a, dim=1)),
    "log_softmax": ([BATCH], lambda T, F, a: F.log_softmax(a, dim=-1)),
    "linear": ([BATCH, (5, 3), (5,)], lambda T, F, x, W, b: F.linear(x, W, b)),
    "linear vector": ([VECTOR, (5, 3)], lambda T, F, x, W: F.linear(x, W)),
    "embedding": ([MATRIX], lambda T, F, W: F.embedding(T.tensor([[0, 1], [1, 1]]), W)),
    "conv2d": (
        [IMAGES, (2, 3, 3, 2), (2,)],
        lambda T, F, x, W, b: F.conv2d(x, W, b, (2, 3), (1, 2)),
    ),
    "conv2d unbatched": ([IMAGES[1:], (2, 3, 2, 2)], lambda T, F, x, W: F.conv2d(x, W)),
    "max_pool2d": ([IMAGES], lambda T, F, x: F.max_pool2d(x, 2)),
    "max_pool2d overlapping": ([IMAGES], lambda T, F, x: F.max_pool2d(x, (3, 2), 1)),
    "avg_pool2d": ([IMAGES], lambda T, F, x: F.avg_pool2d(x, 3, 2)),
    "scaled_dot_product_attention": (
        [BATCH, (4, 5, 3), (4, 5, 2)],
        lambda T, F, *QKV: F.scaled_dot_product_attention(*QKV),
    ),
    "causal attention": (
        [BATCH] * 3,
        lambda T, F, *QKV: F.scaled_dot_product_attention(*QKV, is_causal=True),
    ),
    "masked attention": (
        [BATCH, (4, 3, 3), (4, 3, 2)],
        lambda T, F, *QKV: F.scaled_dot_product_attention(*QKV, T.tensor(MASK)),
    ),
    "biased attention": (
        [BATCH, BATCH, BATCH, (2, 2)],
        lambda T, F, *inputs: F.scaled_dot_product_attention(*inputs),
    ),
}

for reduction in ("mean", "sum", "none"):
    suffix = "" if reduction == "mean" else f" {reduction}"
    OPERATIONS |= {
        f"mse_loss{suffix}": (
            [MATRIX, MATRIX],
            lambda T, F, a, b, r=reduction: F.mse_loss(a, b, reduction=r),
        ),
        f"binary_cross_entropy_with_logits{suffix}": (
            [MATRIX, MATRIX],
            lambda T, F, a, b, r=reduction: F.binary_cross_entropy_with_logits(
                a, b.sigmoid(), reduction=r
            ),
        ),
        f"cross_entropy{suffix}": (
            [(4, 3)],
            lambda T, F, a, r=reduction: F.cross_entropy(a, T.tensor([2, 0, 1, 2]), reduction=r),
        ),
        f"cross_entropy with ignored targets{suffix}": (
            [(4, 3)],
            lambda T, F, a, r=reduction: F.cross_entropy(a, T.tensor([2, -100, 1, 2]), reduction=r),
        ),
    }


def sample_normal(*shapes, seed=0):
    rng = np.random.default_rng(seed)
    return [np.asarray(rng.normal(size=shape)) for shape in shapes]


# name: (input arrays, function of the `nn` namespace that builds the module)
MODULES = {
    "Linear": (sample_normal(BATCH), lambda nn: nn.Linear(3, 4)),
    "Linear without bias": (sample_normal(MATRIX), lambda nn: nn.Linear(3, 4, bias=False)),
    "Embedding": ([np.array([[0, 3], [3, 1]])], lambda nn: nn.Embedding(5, 2)),
    "Conv2d": (sample_normal(IMAGES), lambda nn: nn.Conv2d(3, 2, (3, 2), stride=2, padding=1)),
    "Conv2d without bias": (sample_normal(IMAGES), lambda nn: nn.Conv2d(3, 2, 3, bias=False)),
    "MaxPool2d": (sample_normal(IMAGES), lambda nn: nn.MaxPool2d(2)),
    "AvgPool2d": (sample_normal(IMAGES), lambda nn: nn.AvgPool2d(2, 1)),
    "Flatten": (sample_normal(BATCH), lambda nn: nn.Flatten()),
    "Identity": (sample_normal(MATRIX), lambda nn: nn.Identity()),
    "ReLU": (sample_normal(BATCH), lambda nn: nn.ReLU()),
    "LeakyReLU": (sample_normal(BATCH), lambda nn: nn.LeakyReLU()),
    "Tanh": (sample_normal(MATRIX), lambda nn: nn.Tanh()),
    "Sigmoid": (sample_normal(MATRIX), lambda nn: nn.Sigmoid()),
    "Softmax": (sample_normal(BATCH), lambda nn: nn.Softmax(dim=1)),
    "Sequential": (
        sample_normal(IMAGES),
        lambda nn: nn.Sequential(
            nn.Conv2d(3, 2, 2), nn.Tanh(), nn.MaxPool2d(2), nn.Flatten(), nn.Linear(8, 3)
        ),
    ),
    "MSELoss": (sample_normal(MATRIX, MATRIX), lambda nn: nn.MSELoss(reduction="sum")),
    "BCEWithLogitsLoss": (
        [*sample_normal(VECTOR), np.array([0.1, 0.5, 0.8])],
        lambda nn: nn.BCEWithLogitsLoss(),
    ),
    "CrossEntropyLoss": (
        [*sample_normal((4, 3)), np.array([2, 0, 1, 2])],
        lambda nn: nn.CrossEntropyLoss(ignore_index=0),
    ),
}
