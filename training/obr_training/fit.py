"""A dataset and a recipe to a bundle."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from lightning.pytorch import seed_everything
from torch import nn

from obr_ros.analysis.cache_key import digest
from obr_ros.core.declare import flatten
from obr_ros.core.errors import ObrError
from obr_ros.core.manifest import FORMAT_VERSION, PREPROCESSING, FramePart, Manifest, SequencePart
from obr_ros.perception.bundle import Bundle
from obr_ros.perception.runtime import Network
from obr_training.data.dataset import Dataset
from obr_training.data.pictures import Pictures
from obr_training.data.samples import Samples
from obr_training.data.split import split
from obr_training.data.windows import Windows, fit_encoding
from obr_training.export.bundle import golden, write_files
from obr_training.export.choose import export
from obr_training.export.edgetpu import broken_rules
from obr_training.loop import Hardware, train
from obr_training.models.frame import frame_network
from obr_training.models.fusion import Fusion
from obr_training.models.sequence import NETWORKS
from obr_training.recipe import FrameRecipe, Recipe, SequenceRecipe
from obr_training.scoring import frame_scores, score

WEIGHING_SAMPLES = 5000


@dataclass
class Member:
    """One of a bundle's two models, on its way."""

    name: str
    recipe: FrameRecipe | SequenceRecipe
    network: nn.Module
    training: Samples
    validation: Samples


class Fit:
    """`train` runs in every process of a distributed fit, and `write` in the first alone."""

    def __init__(self, data: Dataset, recipe: Recipe, cache: Path) -> None:
        self._data, self._recipe = data.with_classes(), recipe
        if len(classes := self._data.classes) < 2:
            raise ObrError(f"Training needs two classes or more, and the labels give {', '.join(classes) or 'none'}.")
        self._split = split(self._data, recipe.validation_share, recipe.test_share, recipe.seed)
        self._checkpoints = cache / "runs" / _run_key(self._data, recipe)
        self._encoding = fit_encoding(self._split.train, recipe.sequence) if recipe.has_sequence else None
        seed_everything(recipe.seed, workers=True, verbose=False)
        self._members = self._prepare()
        self._figures: dict[str, dict[str, Any]] = {}

    def train(self, hardware: Hardware) -> bool:
        """Whether this is the first process."""
        first = True
        for each in self._members:
            print(f"Training the {each.name} model ({each.recipe.model}) on {len(each.training)} samples", flush=True)
            epochs = train(
                each.network, each.training, each.validation, each.recipe, self._checkpoints / each.name, hardware
            )
            parameters = sum(parameter.numel() for parameter in each.network.parameters())
            self._figures[each.name], first = {"epochs": epochs, "parameters": parameters}, epochs is not None
        return first

    def write(self, folder: Path, wheel_side: str, camera_view: str) -> Manifest:
        """Export, then score the files as the vehicle would load them."""
        files: dict[str, bytes] = {}
        frame = sequence = None
        for each in self._members:
            if isinstance(each.recipe, FrameRecipe):
                frame = FramePart(*self._export(each, files), each.recipe.size, each.recipe.crop)
                continue
            assert self._encoding and isinstance(each.training, Windows)
            if frame:
                self._fuse(each, frame, Network(files[frame.file]))
            window = each.training.sampling, each.recipe.step_s, each.recipe.label
            sequence = SequencePart(*self._export(each, files), *window, self._encoding)
        data, seats = self._data, tuple(sorted({take.seat for take in self._split.train.takes}))
        versions = FORMAT_VERSION, PREPROCESSING, data.columns.layout
        manifest = Manifest(*versions, data.classes, seats, wheel_side, camera_view, frame, sequence, {}, {})
        manifest = write_files(folder, manifest, files)
        sides = {name: side for name, side in vars(self._split).items() if side.takes}
        metrics = {name: score(Bundle(folder), side) for name, side in sides.items() if name != "train"}
        people = {name: sorted({take.subject for take in side.takes} - {""}) for name, side in sides.items()}
        metrics |= {"people": people, "models": self._figures, "recipe": flatten(self._recipe)}
        return write_files(folder, replace(manifest, metrics=metrics), {})

    def forget_checkpoints(self) -> None:
        shutil.rmtree(self._checkpoints, ignore_errors=True)

    def _prepare(self) -> list[Member]:
        recipe, classes, members = self._recipe, len(self._data.classes), []
        sides = self._split.train, self._split.validation
        if recipe.has_frame:
            pictures = (Pictures(side, recipe.frame) for side in sides)
            members.append(Member("frame", recipe.frame, frame_network(recipe.frame, classes), *pictures))
        if self._encoding:
            windows = (Windows(side, recipe.sequence, self._encoding) for side in sides)
            network = NETWORKS[recipe.sequence.model](recipe.sequence.samples, self._encoding.width, classes)
            members.append(Member("sequence", recipe.sequence, network, *windows))
        for each in members:
            each.training.drop_unmeasured("training")
            each.validation.drop_unmeasured("validation")
        return members

    def _fuse(self, member: Member, frame: FramePart, frame_model: Network) -> None:
        """It is weighed and calibrated on what the exported frame model says of strangers."""
        classes, windows = len(self._data.classes), member.validation
        assert isinstance(windows, Windows)
        windows.frame_scores = frame_scores(frame_model, windows.data, frame.size, frame.crop, classes)
        chosen = windows.spread(WEIGHING_SAMPLES)
        member.training, member.network = windows, (fusion := Fusion(member.network, classes).eval())
        fusion.weigh(
            torch.from_numpy(np.stack([windows[at][0] for at in chosen])), torch.from_numpy(windows.labels[chosen])
        )
        self._figures[member.name]["weights"] = dict(zip(("landmarks", "frame"), fusion.weights, strict=True))

    def _export(self, member: Member, files: dict[str, bytes]) -> tuple[str, str, str, str, str]:
        """Adds its files, and returns what every Part starts with."""
        print(f"Exporting the {member.name} model", flush=True)
        result = export(member.name, member.network, member.training, member.validation, self._recipe.precision)
        file, golden_file = f"{member.name}.tflite", f"{member.name}_golden.npz"
        files |= {file: result.model, golden_file: golden(result.model, member.validation[0][0])}
        self._figures[member.name] |= {
            "bytes": len(result.model),
            "trials": result.trials,
            "edge_tpu": broken_rules(result.model),
        }
        return member.recipe.model, result.precision, file, golden_file, ""


def _run_key(data: Dataset, recipe: Recipe) -> str:
    """The same command on the same data finds its checkpoints again."""
    takes = (
        part
        for take in data.takes
        for part in (repr((take.subject, take.pictures)).encode(), take.labels.tobytes(), take.values.tobytes())
    )
    return digest([repr((recipe, data.classes, data.mounting, digest(takes))).encode()])
