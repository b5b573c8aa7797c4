"""A dataset and a recipe to a bundle."""

import shutil
from dataclasses import replace
from pathlib import Path

import torch
from lightning.pytorch import seed_everything

from obr_ros.analysis.cache_key import digest
from obr_ros.core.declare import flatten
from obr_ros.core.manifest import Manifest
from obr_ros.perception.bundle import Bundle
from obr_training.data.dataset import Dataset
from obr_training.data.fingerprint import data_key
from obr_training.data.pictures import Pictures
from obr_training.data.split import learnable, split
from obr_training.data.windows import Windows, fit_encoding
from obr_training.export.bundle import write_files
from obr_training.export.parts import Member, Parts
from obr_training.loop import Hardware, train
from obr_training.models.frame import frame_network
from obr_training.models.fusion import Fusion
from obr_training.models.sequence import NETWORKS
from obr_training.recipe import Recipe
from obr_training.scoring import score_bundle

WEIGHING_SAMPLES = 5000


class Fit:
    """`train` runs in every process of a distributed fit, and `write` in the first alone."""

    def __init__(self, data: Dataset, recipe: Recipe, cache: Path) -> None:
        self._data, self._recipe = learnable(data), recipe
        self.split = split(self._data, recipe.validation_share, recipe.test_share, recipe.seed)
        self._checkpoints = cache / "runs" / digest([repr((recipe, data_key(self._data))).encode()])
        self.encoding = fit_encoding(self.split.train, recipe.sequence) if recipe.has_sequence else None
        seed_everything(recipe.seed, workers=True, verbose=False)
        self.members = self._prepare()
        self._parts = Parts(recipe.precision, self.encoding)

    def train(self, hardware: Hardware) -> bool:
        """Whether this is the first process."""
        first = True
        for each in self.members:
            print(f"Training the {each.name} model ({each.recipe.model}) on {len(each.training)} samples", flush=True)
            epochs = train(
                each.network, each.training, each.validation, each.recipe, self._checkpoints / each.name, hardware
            )
            self._parts.figures[each.name]["epochs"], first = epochs, epochs is not None
        return first

    def write(self, folder: Path, wheel_side: str, camera_view: str) -> Manifest:
        """Export, then score the files as the vehicle would load them."""
        for each in self.members:
            print(f"Exporting the {each.name} model", flush=True)
            if self._parts.frame:
                self._fuse(each)
            self._parts.export(each)
        manifest = self._parts.write(folder, self.split.train, wheel_side, camera_view)
        sides = {name: side for name, side in vars(self.split).items() if side.takes}
        metrics = {name: score_bundle(Bundle(folder), side) for name, side in sides.items() if name != "train"}
        metrics |= {"people": self.split.people, "models": dict(self._parts.figures), "recipe": flatten(self._recipe)}
        return write_files(folder, replace(manifest, metrics=metrics), {})

    def forget_checkpoints(self) -> None:
        shutil.rmtree(self._checkpoints, ignore_errors=True)

    def _prepare(self) -> list[Member]:
        recipe, classes, members = self._recipe, len(self._data.classes), []
        sides = self.split.train, self.split.validation
        if recipe.has_frame:
            pictures = (Pictures(side, recipe.frame) for side in sides)
            members.append(Member("frame", recipe.frame, frame_network(recipe.frame, classes), *pictures))
        if self.encoding:
            windows = (Windows(side, recipe.sequence, self.encoding) for side in sides)
            network = NETWORKS[recipe.sequence.model](recipe.sequence.samples, self.encoding.width, classes)
            members.append(Member("sequence", recipe.sequence, network, *windows))
        for each in members:
            each.training.drop_unmeasured("training")
            each.validation.drop_unmeasured("validation")
        return members

    def _fuse(self, member: Member) -> None:
        """It is weighed and calibrated on what the exported frame model says of strangers."""
        classes, windows = len(self._data.classes), member.validation
        assert isinstance(windows, Windows)
        windows.frame_scores = self._parts.frame_scores(windows.data, classes)
        chosen = windows.spread(WEIGHING_SAMPLES)
        member.training, member.network = windows, (fusion := Fusion(member.network, classes).eval())
        fusion.weigh(torch.from_numpy(windows.batch(chosen)), torch.from_numpy(windows.labels[chosen]))
        fusion.favour_normal(self._data.classes, self._recipe.normal_odds)
        self._parts.figures[member.name]["weights"] = dict(zip(("landmarks", "frame"), fusion.weights, strict=True))
