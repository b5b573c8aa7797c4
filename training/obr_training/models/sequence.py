"""The sequence paper's three networks, and our temporal convolutions. Inputs are batch x samples x features."""

import math
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH, DROPOUT = 256, 0.2


def mlp(samples: int, features: int, classes: int) -> nn.Module:
    """With one sample it is the paper's single-frame form."""
    widths = samples * features, 256, 128, 64
    layers = (each for a, b in pairwise(widths) for each in (nn.Linear(a, b), nn.BatchNorm1d(b), nn.ReLU()))
    return nn.Sequential(nn.Flatten(), *layers, nn.Linear(widths[-1], classes))


class Lstm(nn.Module):
    def __init__(self, samples: int, features: int, classes: int) -> None:
        super().__init__()
        self.layers = nn.LSTM(features, WIDTH, num_layers=3, batch_first=True)
        self.head = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, classes))

    def forward(self, windows: Tensor) -> Tensor:
        return self.head(self.layers(windows)[0].mean(dim=1))


class Transformer(nn.Module):
    positions: Tensor

    def __init__(self, samples: int, features: int, classes: int) -> None:
        super().__init__()
        angles = torch.arange(samples)[:, None] * torch.exp(torch.arange(0, WIDTH, 2) * -math.log(1e4) / WIDTH)
        self.register_buffer("positions", torch.stack([angles.sin(), angles.cos()], dim=2).flatten(1))
        self.embed = nn.Linear(features, WIDTH)
        layers = (nn.TransformerEncoderLayer(WIDTH, 8, 1536, DROPOUT, batch_first=True) for _ in range(4))
        self.layers = nn.Sequential(*layers)
        self.head = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, classes))

    def forward(self, windows: Tensor) -> Tensor:
        return self.head(self.layers(self.embed(windows) + self.positions).mean(dim=1))


class Tcn(nn.Module):
    """In the operators that an Edge TPU maps: 2-D convolutions with equal dilations, and a pool."""

    def __init__(self, samples: int, features: int, classes: int, width: int = 96) -> None:
        super().__init__()
        self.embed = _convolution(features, width, 1, 1)
        self.blocks = nn.ModuleList(_convolution(width, width, 3, dilation) for dilation in (1, 2, 4))
        self.head = nn.Sequential(nn.Dropout(DROPOUT), nn.Conv2d(width, classes, 1), nn.Flatten())

    def forward(self, windows: Tensor) -> Tensor:
        maps = self.embed(windows[:, None].permute(0, 3, 1, 2))
        for block in self.blocks:
            maps = maps + block(maps)
        return self.head(functional.avg_pool2d(maps, (1, maps.shape[3])))


def _convolution(inputs: int, outputs: int, taps: int, dilation: int) -> nn.Module:
    convolution = nn.Conv2d(
        inputs, outputs, (1, taps), padding=(0, taps // 2 * dilation), dilation=dilation, bias=False
    )
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


NETWORKS = {"mlp": mlp, "lstm": Lstm, "transformer": Transformer, "tcn": Tcn}
