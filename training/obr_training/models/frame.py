"""The edge paper's network, and timm's. Inputs are batch x rows x columns x RGB."""

from collections.abc import Sequence
from itertools import dropwhile, pairwise
from typing import Any

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from obr_ros.core.errors import ObrError, suggestion
from obr_training.recipe import FrameRecipe

# The first width, which doubles at each stage, and the stages' repeats.
EDGE_SIZES = {"edge_n": (16, (1, 2, 2, 1)), "edge_s": (32, (1, 2, 2, 1)), "edge_m": (48, (2, 4, 4, 2))}
HEAD_WIDTH = 1280


class FrameNetwork(nn.Module):
    body: Any  # timm's models have more methods than a module

    def __init__(self, body: nn.Module) -> None:
        super().__init__()
        self.body = body
        self.leading: list[nn.Parameter] = []  # these learn faster than the rest
        self._settled: list[nn.Module] = []  # these never leave evaluation mode

    def freeze(self, layers: Sequence[nn.Module]) -> None:
        self._settled += [layer.requires_grad_(False) for layer in layers]

    def go_gently(self, last: nn.Module) -> None:
        """What a backbone knows of objects carries over to strangers, and a few people's pictures soon erase it."""
        self._settled += [layer for layer in self.modules() if isinstance(layer, nn.BatchNorm2d)]
        self.leading = list(last.parameters())
        for parameter in self.leading:
            nn.init.zeros_(parameter)

    def train(self, mode: bool = True) -> "FrameNetwork":
        super().train(mode)
        for layer in self._settled:
            layer.eval()
        return self

    def forward(self, pictures: Tensor) -> Tensor:
        return self.body(pictures.permute(0, 3, 1, 2))  # channels last, with no copy


class SplitBlock(nn.Module):
    """Half of the channels pass through a chain of residual pairs, and every step's output is kept."""

    def __init__(self, width: int, repeats: int) -> None:
        super().__init__()
        half = width // 2
        self.enter, self.leave = _convolution(width, width, 1), _convolution((2 + repeats) * half, width, 1)
        self.pairs = nn.ModuleList(
            nn.Sequential(*(_convolution(half, half, 3) for _ in range(2))) for _ in range(repeats)
        )

    def forward(self, maps: Tensor) -> Tensor:
        parts = list(self.enter(maps).chunk(2, dim=1))
        for pair in self.pairs:
            parts.append(parts[-1] + pair(parts[-1]))
        return self.leave(torch.cat(parts, dim=1))


class PlainHardSwish(nn.Module):
    """HARD_SWISH is slow in INT8, and an Edge TPU does not map it."""

    def forward(self, maps: Tensor) -> Tensor:
        return maps * (0.5 * functional.hardtanh(maps * (1 / 3)) + 0.5)  # the converter would fuse the usual form


class InFloat(nn.Module):
    """On a CPU, the gradient of a strided depthwise convolution takes five times as long in bfloat16."""

    def __init__(self, layer: nn.Module) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, maps: Tensor) -> Tensor:
        if not (maps.is_cpu and maps.requires_grad and maps.dtype == torch.bfloat16):
            return self.layer(maps)
        with torch.autocast("cpu", enabled=False):
            return self.layer(maps.float()).bfloat16()


def check_frame_model(name: str) -> None:
    if name not in EDGE_SIZES and not timm.is_model(name):
        raise ObrError(f"frame.model: there is no '{name}'. {suggestion(name, [*EDGE_SIZES, *timm.list_models()])}")


def frame_network(recipe: FrameRecipe, classes: int) -> FrameNetwork:
    if recipe.model in EDGE_SIZES:
        network = FrameNetwork(_edge(*EDGE_SIZES[recipe.model], classes))
    else:
        network = FrameNetwork(body := _backbone(recipe, classes))
        network.freeze(_first_stages(body, recipe.frozen * recipe.pretrained))
        if recipe.gentle and recipe.pretrained:
            network.go_gently(body.get_classifier())
    return network.to(memory_format=torch.channels_last)


def _edge(first: int, repeats: tuple[int, ...], classes: int) -> nn.Module:
    widths = [first * 2**stage for stage in range(len(repeats) + 1)]
    layers = [_convolution(3, first, 3, stride=2)]
    for (inputs, outputs), count in zip(pairwise(widths), repeats, strict=True):
        layers += [_convolution(inputs, outputs, 3, stride=2), SplitBlock(outputs, count)]
    head = (
        _convolution(widths[-1], HEAD_WIDTH, 1),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
        nn.Linear(HEAD_WIDTH, classes),
    )
    return nn.Sequential(*layers, *head)


def _backbone(recipe: FrameRecipe, classes: int) -> Any:
    try:
        body = timm.create_model(recipe.model, pretrained=recipe.pretrained, num_classes=classes)
    except Exception as error:  # the hub's client raises many kinds
        cure = "Its weights come from the Hugging Face hub; frame.pretrained=false does without."
        raise ObrError(f"frame.model: {recipe.model} cannot be loaded ({error}). {cure}") from None
    for module in list(body.modules()):
        for name, child in module.named_children():
            if isinstance(child, nn.Hardswish):
                setattr(module, name, PlainHardSwish())
            elif isinstance(child, nn.Conv2d) and child.groups > 1 and child.stride != (1, 1):
                setattr(module, name, InFloat(child))
    return body


def _first_stages(body: Any, count: int) -> list[nn.Module]:
    """Their maps are the largest, so they take most of a CPU's time, and they have the least to learn."""
    if not (stages := body.feature_info[:count]):
        return []
    layers = [module for module in body.modules() if list(module.parameters(recurse=False))]
    last = body.get_submodule(stages[-1]["module"])
    later = set(dropwhile(lambda module: module is not last, body.modules())) - set(last.modules())
    return [layer for layer in layers if layer not in later]


def _convolution(inputs: int, outputs: int, side: int, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, side, stride, side // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.SiLU())
