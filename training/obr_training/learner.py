"""How a network learns from one batch: the loss, CutMix and the optimiser."""

import random
from typing import Any

import numpy as np
import torch
from lightning.pytorch import LightningModule
from torch import Tensor, nn

from obr_training.data.dataset import Indices
from obr_training.recipe import FrameRecipe, Schedule

WARM_UP_SHARE = 0.1
LEAD = 6  # times the rate, for a new layer on a pretrained model


def class_weights(labels: Indices, classes: int, most: float) -> Tensor:
    """Inverse frequency: 1 for the commonest class, and capped for the rare."""
    counts = np.bincount(labels, minlength=classes)
    return torch.tensor(np.minimum(counts.max() / np.maximum(counts, 1), most), dtype=torch.float32)


def focal_loss(logits: Tensor, labels: Tensor, weights: Tensor, gamma: float, smoothing: float) -> Tensor:
    logs = logits.float().log_softmax(dim=1)
    own = logs.gather(1, labels[:, None])[:, 0]
    losses = -(1 - smoothing) * (1 - own.exp()).clamp(min=1e-6) ** gamma * own - smoothing * logs.mean(dim=1)
    return (weights[labels] * losses).sum() / weights[labels].sum()


def cut_mixed(pictures: Tensor) -> tuple[Tensor, float]:
    """CutMix: each picture with a square of the one before it, and the share that this covers."""
    side, mixed = pictures.shape[1], pictures.clone()
    cut = round(side * random.uniform(0.3, 0.75))
    top, left = (random.randint(0, side - cut) for _ in range(2))
    mixed[:, top : top + cut, left : left + cut] = pictures.roll(1, 0)[:, top : top + cut, left : left + cut]
    return mixed, (cut / side) ** 2


class Learner(LightningModule):
    weights: Tensor

    def __init__(self, network: nn.Module, schedule: Schedule, weights: Tensor) -> None:
        super().__init__()
        self.network, self._schedule = network, schedule
        self.register_buffer("weights", weights)

    def training_step(self, batch: tuple[Tensor, Tensor]) -> Tensor:
        inputs, labels = batch
        if isinstance(self._schedule, FrameRecipe) and random.random() < self._schedule.cut_mix:
            inputs, share = cut_mixed(inputs)
            return self._step(inputs, labels, "training", share)
        return self._step(inputs, labels, "training")

    def validation_step(self, batch: tuple[Tensor, Tensor]) -> Tensor:
        return self._step(*batch, "validation")

    def configure_optimizers(self) -> Any:
        schedule, leading = self._schedule, getattr(self.network, "leading", [])
        parameters = [each for each in self.parameters() if not any(each is other for other in leading)]
        groups: list[dict[str, Any]] = [
            {"params": leading, "weight_decay": 0.0, "lr": LEAD * schedule.rate},
            {"params": [each for each in parameters if each.ndim > 1], "weight_decay": schedule.weight_decay},
            {"params": [each for each in parameters if each.ndim <= 1], "weight_decay": 0.0},
        ]
        optimizer = torch.optim.AdamW(groups, schedule.rate, fused=self.device.type == "cpu")
        if schedule.patience:
            return optimizer
        steps = max(20, int(self.trainer.estimated_stepping_batches))
        peaks = [group["lr"] for group in optimizer.param_groups]
        rates = torch.optim.lr_scheduler.OneCycleLR(optimizer, peaks, steps, pct_start=WARM_UP_SHARE)
        return {"optimizer": optimizer, "lr_scheduler": {"scheduler": rates, "interval": "step"}}

    def _step(self, inputs: Tensor, labels: Tensor, side: str, share: float = 0.0) -> Tensor:
        """`share` of each input is from the one before it."""
        logits = self.network(inputs)
        terms = self.weights, self._schedule.gamma, self._schedule.smoothing
        loss = (1 - share) * focal_loss(logits, labels, *terms) + share * focal_loss(logits, labels.roll(1), *terms)
        measures = {f"{side}_loss": loss, f"{side}_accuracy": (logits.argmax(dim=1) == labels).float().mean()}
        self.log_dict(measures, prog_bar=side == "validation", on_step=False, on_epoch=True, sync_dist=True)
        return loss
