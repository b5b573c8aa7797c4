"""Gathers a bundle's models as they are exported, with the figures of each."""

import io
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from torch import nn

from obr_ros.core.encoding import Encoding, softmax
from obr_ros.core.manifest import FORMAT_VERSION, PREPROCESSING, FramePart, Manifest, SequencePart
from obr_ros.core.types import Floats
from obr_ros.perception.runtime import Network
from obr_training.data.dataset import Dataset
from obr_training.data.samples import Samples
from obr_training.data.windows import Windows
from obr_training.export.bundle import write_files
from obr_training.export.choose import export
from obr_training.export.edgetpu import broken_rules
from obr_training.recipe import FrameRecipe, SequenceRecipe
from obr_training.scoring import frame_scores


@dataclass
class Member:
    """One of a bundle's two models, on its way."""

    name: str
    recipe: FrameRecipe | SequenceRecipe
    network: nn.Module
    training: Samples
    validation: Samples


class Parts:
    def __init__(self, precision: str, encoding: Encoding | None) -> None:
        self._precision, self._encoding = precision, encoding
        self.files: dict[str, bytes] = {}
        self.figures: dict[str, dict[str, Any]] = defaultdict(dict)
        self.frame: FramePart | None = None
        self.sequence: SequencePart | None = None

    def export(self, member: Member) -> None:
        result = export(member.name, member.network, member.training, member.validation, self._precision)
        file, golden_file = f"{member.name}.tflite", f"{member.name}_golden.npz"
        self.files |= {file: result.model, golden_file: _golden(result.model, member.validation[0][0])}
        self.figures[member.name] |= {
            "parameters": sum(parameter.numel() for parameter in member.network.parameters()),
            "bytes": len(result.model),
            "trials": result.trials,
            "edge_tpu": broken_rules(result.model),
        }
        recipe, windows = member.recipe, member.training
        start = recipe.model, result.precision, file, golden_file, ""
        if isinstance(recipe, FrameRecipe):
            self.frame = FramePart(*start, recipe.size, recipe.crop)
        else:
            assert self._encoding and isinstance(windows, Windows)
            self.sequence = SequencePart(*start, windows.sampling, recipe.step_s, recipe.label, self._encoding)

    def frame_scores(self, data: Dataset, classes: int) -> list[Floats]:
        """What the exported frame model says of that data."""
        assert self.frame
        return frame_scores(Network(self.files[self.frame.file]), data, self.frame.size, self.frame.crop, classes)

    def write(self, folder: Path, train: Dataset, wheel_side: str, camera_view: str) -> Manifest:
        """With no metrics yet, since those are measured on the files."""
        seats = tuple(sorted(train.seats))
        head = FORMAT_VERSION, PREPROCESSING, train.columns.layout, train.classes, seats, wheel_side, camera_view
        return write_files(folder, Manifest(*head, self.frame, self.sequence, {}, {}), self.files)


def _golden(model: bytes, like: Floats) -> bytes:
    """A made-up input and its scores. A real one would be a picture of somebody."""
    waves = np.sin(np.indices(like.shape).T @ np.linspace(0.07, 0.9, like.ndim)).T.astype(np.float32)
    np.savez_compressed(file := io.BytesIO(), input=waves, scores=softmax(Network(model)(waves)))
    return file.getvalue()
