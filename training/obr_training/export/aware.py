"""Quantisation-aware fine-tuning: a copy of a network learns to give the same answers through INT8's rounding."""

import copy
import random
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import parametrize

from obr_training.data.progress import progress
from obr_training.data.samples import Samples

STEPS, BATCH, RATE = 100, 16, 5e-5
RANGE_SAMPLES, RANGE_VALUES = 32, 200_000
WEIGHTED = (nn.Conv2d, nn.Linear)
FUSED = (nn.BatchNorm1d, nn.BatchNorm2d, nn.ReLU, nn.ReLU6, nn.Identity, nn.Dropout)  # their inputs are never stored


class RoundedWeights(nn.Module):
    """To the grids that the quantiser uses: one for each channel of a convolution, and one for a whole linear layer."""

    def forward(self, weights: Tensor) -> Tensor:
        sizes = weights.detach().abs()
        step = (sizes.amax((1, 2, 3), keepdim=True) if weights.ndim == 4 else sizes.max()).clamp(min=1e-12) / 127
        return weights + ((weights / step).round() * step - weights).detach()


def tuned_for_int8(network: nn.Module, samples: Samples, percentile: float) -> nn.Module:
    """It imitates the network as it is, so no label is read, and nothing else about it changes."""
    student = copy.deepcopy(network).eval()
    with _rounding(student, torch.from_numpy(samples.batch(samples.spread(RANGE_SAMPLES))), percentile):
        optimizer = torch.optim.Adam([each for each in student.parameters() if each.requires_grad], RATE)
        rates = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, STEPS)
        for _ in progress(range(STEPS), "Fine-tuning for INT8"):
            inputs = torch.from_numpy(samples.batch(random.choices(range(len(samples)), k=BATCH)))
            with torch.no_grad():
                wanted = network(inputs)
            optimizer.zero_grad()
            functional.mse_loss(student(inputs), wanted).backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            rates.step()
    return student


@contextmanager
def _rounding(network: nn.Module, examples: Tensor, percentile: float) -> Iterator[None]:
    """The weights stay rounded afterwards, so the quantiser finds them on its grid."""
    layers = [each for each in network.modules() if not (list(each.children()) or isinstance(each, FUSED))]
    grids: dict[nn.Module, tuple[float, int]] = {}

    def rounded(layer: nn.Module, inputs: tuple[Tensor]) -> Tensor:
        if layer not in grids:
            grids[layer] = _grid(inputs[0], percentile)
        return torch.fake_quantize_per_tensor_affine(inputs[0], *grids[layer], 0, 255)

    with ExitStack() as undo:
        for layer in layers:
            undo.callback(layer.register_forward_pre_hook(rounded).remove)
            if isinstance(layer, WEIGHTED):
                parametrize.register_parametrization(layer, "weight", RoundedWeights())
                undo.callback(partial(parametrize.remove_parametrizations, layer, "weight"))
        with torch.no_grad():
            network(examples)
        yield


def _grid(values: Tensor, percentile: float) -> tuple[float, int]:
    """Its step, and where zero lies on it."""
    some = values.flatten()[torch.randint(values.numel(), (RANGE_VALUES,))] if percentile < 100 else values
    low, high = np.percentile(some.numpy(), [100 - percentile, percentile]).tolist()
    step = max(max(high, 0) - min(low, 0), 1e-6) / 255
    return step, round(-min(low, 0) / step)
