"""The training loop, on Lightning."""

import logging
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from lightning.pytorch import Callback, LightningModule, Trainer
from lightning.pytorch.callbacks import EarlyStopping, ModelCheckpoint, TQDMProgressBar
from lightning.pytorch.utilities.exceptions import SIGTERMException
from torch import nn
from torch.utils.data import DataLoader, Dataset

from obr_ros.core.errors import ObrError
from obr_training.data.samples import Samples
from obr_training.learner import Learner, class_weights
from obr_training.recipe import Schedule

log = logging.getLogger(__name__)

Epoch = dict[str, float]


@dataclass(frozen=True)
class Hardware:
    devices: int = 1  # on each host: GPUs if there are any, or else processes
    hosts: int = 1


class History(Callback):
    """Each epoch's measures. They are in the checkpoint, so a resumed fit reports them all."""

    def __init__(self, aloud: bool) -> None:
        self.epochs: list[Epoch] = []
        self._aloud = aloud

    def on_train_epoch_end(self, trainer: Trainer, _: LightningModule) -> None:
        epoch = {name: value.item() for name, value in sorted(trainer.callback_metrics.items())}
        if not np.isfinite(epoch["training_loss"]):
            raise ObrError(f"Training diverged in epoch {trainer.current_epoch + 1}. Lower the recipe's rate.")
        self.epochs.append(epoch)
        if self._aloud and trainer.is_global_zero:
            print(f"epoch {len(self.epochs)}:", *(f"{name} {value:.3f}" for name, value in epoch.items()), flush=True)

    def state_dict(self) -> dict[str, Any]:
        return {"epochs": self.epochs}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        self.epochs = state_dict["epochs"]


def train(
    network: nn.Module, training: Samples, validation: Samples, schedule: Schedule, folder: Path, hardware: Hardware
) -> list[Epoch] | None:
    """Carries on from any checkpoint in `folder`. Of several processes, all but the first get None."""
    bars = sys.stdout.isatty()
    history, last = History(aloud=not bars), folder / "last.ckpt"
    best = ModelCheckpoint(
        folder, "best", "validation_loss", enable_version_counter=False, save_on_train_epoch_end=True
    )
    callbacks: list[Callback] = [
        history,
        ModelCheckpoint(folder, last.stem, enable_version_counter=False, save_on_train_epoch_end=True),
    ]
    callbacks += [best, EarlyStopping("validation_loss", patience=schedule.patience)] if schedule.patience else []
    gpu = torch.cuda.is_available()
    trainer = Trainer(
        accelerator="cuda" if gpu else "cpu",
        devices=hardware.devices,
        num_nodes=hardware.hosts,
        strategy="auto" if hardware == Hardware() else "ddp",
        precision="bf16-mixed" if training[0][0].ndim == 3 and _has_bfloat16(gpu) else "32-true",
        max_epochs=schedule.epochs,
        callbacks=[*callbacks, *[TQDMProgressBar()] * bars],
        logger=False,
        enable_progress_bar=bars,
        enable_model_summary=False,
        num_sanity_val_steps=0,
    )
    if last.exists():
        log.warning("The %s model carries on from the checkpoint of an earlier run.", folder.name)
    learner = Learner(
        network.train(), schedule, class_weights(training.labels, len(training.data.classes), schedule.most_weight)
    )
    batch = max(2, min(schedule.batch, len(training) // trainer.world_size))
    helpers = min(8, len(os.sched_getaffinity(0)) // hardware.devices) if gpu else 0  # a CPU has no core to spare
    shuffled, in_order = (
        DataLoader(
            cast(Dataset[Any], each), batch, shuffle=each is training, drop_last=each is training, num_workers=helpers
        )
        for each in (training, validation)
    )
    training.augmented = True
    try:
        trainer.fit(learner, shuffled, in_order, ckpt_path=last if last.exists() else None, weights_only=True)
    except SIGTERMException:  # it would end the process with the status of a success
        raise ObrError("Training was stopped. The same command carries on from the last epoch.") from None
    training.augmented = False
    if not trainer.is_global_zero:
        return None
    if schedule.patience:
        learner.load_state_dict(torch.load(best.best_model_path, "cpu", weights_only=True)["state_dict"])
    network.cpu().eval()
    return history.epochs


def _has_bfloat16(gpu: bool) -> bool:
    """In hardware. Pictures train about twice as fast with it, and far slower with its emulation."""
    return torch.cuda.is_bf16_supported(False) if gpu else bool(torch.cpu.get_capabilities().get("avx512_bf16"))
