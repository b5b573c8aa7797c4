"""The quick recipe: a cabin's own people, learned from frozen features in one step."""

import logging
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from lightning.pytorch import seed_everything

from obr_ros.core.behaviors import NORMAL
from obr_ros.core.declare import flatten
from obr_ros.core.errors import ObrError
from obr_ros.core.manifest import Manifest
from obr_ros.perception.bundle import Bundle
from obr_training.data.dataset import Dataset, listed, progress
from obr_training.data.pictures import Pictures
from obr_training.data.split import LEAST_KEPT, Split, alone, later_part, learnable, part_of, split, subjects
from obr_training.data.windows import Windows, fit_encoding
from obr_training.export.bundle import write_files
from obr_training.export.parts import Member, Parts
from obr_training.loop import Hardware
from obr_training.models.frozen import FrozenFrame, solve
from obr_training.recipe import FrameRecipe, Recipe
from obr_training.scoring import score

log = logging.getLogger(__name__)
BATCH, CHECKED = 8, 8  # the second is how many pictures of a class each export is checked on
MOST_NORMAL = 3  # times as many views as another class, if it has the pictures
REFITTED = "The bundle was then fitted on all of the data."


class QuickFit:
    """Whoever enrols expects to be learned, so what is held back for the score goes into the bundle afterwards."""

    def __init__(self, data: Dataset, recipe: Recipe) -> None:
        seed_everything(recipe.seed, verbose=False)
        self._recipe, data = recipe, learnable(data)
        if NORMAL not in data.classes:
            log.warning("There is no class '%s', so at rest the bundle will report one of the others.", NORMAL)
        self._data = _thinned(data, recipe.frame, recipe.frame.views)
        self._held, self._caveat = hold_back(self._data, recipe)
        self._frame = FrozenFrame(recipe.frame, len(data.classes))

    def train(self, _: Hardware) -> bool:
        """The slow part is the backbone's one pass over the views."""
        pictures = Pictures(self._data, self._recipe.frame)
        pictures.drop_unmeasured("training")
        views = np.concatenate(
            [
                np.resize(own, max(len(own), self._recipe.frame.views))
                for own in (np.flatnonzero(pictures.labels == label) for label in np.unique(pictures.labels))
            ]
        )
        print(f"Measuring {len(views)} views of {len(pictures)} pictures", flush=True)
        pictures.augmented, batches = True, np.array_split(views, -(-len(views) // BATCH))
        stacks = (np.stack([pictures[at][0] for at in batch]) for batch in progress(batches, "Measuring", len(batches)))
        self._features = torch.cat([self._frame.features(torch.from_numpy(stack)) for stack in stacks])
        self._views = [self._data.takes[at] for at in pictures.takes[views]]
        return True

    def write(self, folder: Path, wheel_side: str, camera_view: str) -> Manifest:
        metrics: dict[str, Any] = {}
        if self._held.takes:
            print("Testing on what is held back", flush=True)
            held = {(take.seat, take.pictures[0]) for take in self._held.takes}
            rest = [at for at, take in enumerate(self._views) if (take.seat, take.pictures[0]) not in held]
            with tempfile.TemporaryDirectory() as trial:
                self._exported(rest, "float", 1).write(Path(trial), self._data, wheel_side, camera_view)
                metrics["test"] = score(Bundle(Path(trial)), self._held)
        print("Exporting", flush=True)
        parts = self._exported(list(range(len(self._views))), self._recipe.precision, CHECKED)
        metrics |= {
            "caveat": self._caveat,
            "people": Split(self._data, replace(self._data, takes=[]), self._held).people,
            "models": {name: figures | {"epochs": []} for name, figures in parts.figures.items()},
            "recipe": flatten(self._recipe),
        }
        manifest = parts.write(folder, self._data, wheel_side, camera_view)
        return write_files(folder, replace(manifest, metrics=metrics), {})

    def _exported(self, views: list[int], precision: str, checked: int) -> Parts:
        recipe, data = self._recipe, replace(self._data, takes=[self._views[at] for at in views])
        encoding = fit_encoding(data, recipe.sequence)
        windows = Windows(data, recipe.sequence, encoding)
        windows.augmented = True
        landmarks = torch.from_numpy(np.stack([windows[at][0] for at in range(len(windows))]))
        fusion = solve(self._frame, self._features[views], landmarks, torch.from_numpy(windows.labels))

        parts, few = Parts(precision, encoding), _thinned(data, recipe.frame, checked)
        varied, plain = (Pictures(few, recipe.frame) for _ in range(2))
        varied.augmented = True  # so that INT8's ranges suit other days too
        parts.export(Member("frame", recipe.frame, self._frame, varied, plain))
        plain_windows = Windows(few, recipe.sequence, encoding)
        plain_windows.frame_scores = parts.frame_scores(few, len(data.classes))
        parts.export(Member("sequence", recipe.sequence, fusion, plain_windows, plain_windows))
        return parts


def _thinned(data: Dataset, recipe: FrameRecipe, most: int) -> Dataset:
    """Each class as that many stills at most, evenly spaced and in their order."""
    pictures, takes = Pictures(data, recipe), []
    for label, name in enumerate(data.classes):
        own = np.flatnonzero(pictures.labels == label)
        count = min(len(own), most * (MOST_NORMAL if name == NORMAL else 1))
        if not count:
            raise ObrError(f"No picture shows {name}. Label a longer stretch of it.")
        for at in own[np.linspace(0, len(own) - 1, count).round().astype(int)]:
            takes.append(part_of(data.takes[pictures.takes[at]], frame := int(pictures.frames[at]), frame + 1))
    return replace(data, takes=takes)


def hold_back(data: Dataset, recipe: Recipe) -> tuple[Dataset, str]:
    """What to test on, and what a score on it means."""
    people = subjects(data)
    if len(people) > 1 and recipe.test_share:
        with suppress(ObrError):  # everybody has a class that nobody else has
            held = split(data, 0.0, recipe.test_share, recipe.seed).test
            names = listed(sorted(subjects(held) - {""})) or "some recordings"
            return held, f"The score is of a fit on the other people, tested on {names}. {REFITTED}"
    held = later_part(data, recipe.test_share)[1]
    if not held.takes:
        why = f"no class has more than {LEAST_KEPT} pictures" if recipe.test_share else "test_share is 0"
        return held, f"Nothing was left to test on, since {why}. Score it on other pictures with 'obr-train test'."
    if absent := [data.classes[at] for at in np.flatnonzero(held.counts == 0)]:
        log.warning("Nothing was left to test %s on.", listed(absent))
    shared = "Each person has a class of their own, so the score is theirs alone, on a later part of each recording."
    return held, f"{alone(data) if len(people) == 1 else shared} {REFITTED}"
