"""A frozen backbone and the landmarks, under one linear layer that is solved and not trained."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from obr_ros.core.errors import ObrError
from obr_training.models.frame import frame_network
from obr_training.models.fusion import Fusion
from obr_training.recipe import FrameRecipe

LANDMARK_SPREAD = 0.5  # against the picture's features, whose spread is 1
RIDGE = 0.1  # against the samples' mean square
SHARPNESS = 9.0  # from targets of 0 and 1 to logits: the most likely on stills that were held back
# The stage that is read, from the end, and its cells a side. In a fixed camera's picture a place means something.
# The seat's crop moves with the hands, so there fine cells would learn where it happened to fall.
READINGS = {"picture": (-2, 7), "seat": (-1, 2)}


class FrozenFrame(nn.Module):
    def __init__(self, recipe: FrameRecipe, classes: int) -> None:
        super().__init__()
        self.body = frame_network(recipe, classes).body
        if not hasattr(self.body, "prune_intermediate_layers"):
            raise ObrError(f"frame.model: {recipe.model} gives no frozen features. Choose a timm CNN.")
        stage, self._cells = READINGS[recipe.crop]
        (self._stage,) = self.body.prune_intermediate_layers([stage])
        self.eval().requires_grad_(False)
        _, channels, self.cells, _ = self.features(torch.zeros(1, recipe.size, recipe.size, 3)).shape
        self.head = nn.Conv2d(channels, classes, self.cells).requires_grad_(False)

    def features(self, pictures: Tensor) -> Tensor:
        inputs = pictures.permute(0, 3, 1, 2)
        (maps,) = self.body.forward_intermediates(inputs, indices=[self._stage], intermediates_only=True)
        step = max(1, maps.shape[2] // self._cells)
        return functional.avg_pool2d(maps, max(1, maps.shape[2] - step * (self._cells - 1)), step)

    def forward(self, pictures: Tensor) -> Tensor:
        return self.head(self.features(pictures)).flatten(1)


def solve(frame: FrozenFrame, features: Tensor, landmarks: Tensor, labels: Tensor) -> Fusion:
    """Ridge regression on both at once, so that eyelids can decide one class and a cup another.

    It sets the frame model's head, and returns the sequence model. The sum of their logits is the solution's.
    """
    classes, blocks = frame.head.out_channels, [each.flatten(1).double() for each in (features, landmarks)]
    means = [block.mean(dim=0) for block in blocks]
    scales = [
        spread / block.var(dim=0).sum().sqrt().clamp(min=1e-9)
        for block, spread in zip(blocks, (1.0, LANDMARK_SPREAD), strict=True)
    ]
    inputs = torch.cat([(block - mean) * scale for block, mean, scale in zip(blocks, means, scales, strict=True)], 1)
    targets = functional.one_hot(labels, classes).double()
    gram = inputs @ inputs.T  # there are fewer samples than features
    gram.diagonal().add_(RIDGE * gram.trace() / len(inputs))
    weights = (inputs.T @ torch.linalg.solve(gram, targets)).split([len(mean) for mean in means])

    linear = nn.Linear(len(means[1]), classes).requires_grad_(False)
    layers: tuple[Any, Any] = frame.head, linear
    for layer, own, mean, scale in zip(layers, weights, means, scales, strict=True):
        layer.weight.copy_((SHARPNESS * scale * own.T).reshape(layer.weight.shape))
        layer.bias.copy_(SHARPNESS * (targets.mean(dim=0) / 2 - scale * mean @ own))
    return Fusion(nn.Sequential(nn.Flatten(), linear), classes).eval()
