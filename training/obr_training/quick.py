"""The quick recipe: a cabin's own people, learned from frozen features in one step."""

import logging
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from lightning.pytorch import seed_everything
from torch import nn

from obr_ros.core.behaviors import NORMAL
from obr_ros.core.declare import flatten
from obr_ros.core.encoding import Encoding
from obr_ros.core.errors import ObrError, listed
from obr_ros.core.manifest import Manifest
from obr_ros.perception.view import region
from obr_training.data.dataset import Dataset
from obr_training.data.pictures import Pictures
from obr_training.data.progress import progress
from obr_training.data.split import LEAST_KEPT, Split, alone, later_part, learnable, part_of, split
from obr_training.data.stills import read_picture
from obr_training.data.windows import Windows, fit_encoding
from obr_training.export.bundle import write_files
from obr_training.export.convert import in_torch
from obr_training.export.parts import Member, Parts
from obr_training.loop import Hardware
from obr_training.models.frozen import FrozenFrame, solve
from obr_training.recipe import FrameRecipe, Recipe
from obr_training.scoring import Summary, frame_scores, score

log = logging.getLogger(__name__)
BATCH, CHECKED = 8, 8  # the second is how many pictures of a class each export is checked on
MOST_NORMAL = 3  # times as many views as another class, if it has the pictures
REFITTED = "The bundle was then fitted on all of the data."


class QuickFit:
    """Whoever enrols expects to be learned, so what is held back for the score goes into the bundle afterwards."""

    def __init__(self, data: Dataset, recipe: Recipe) -> None:
        seed_everything(recipe.seed, verbose=False)
        data = learnable(data)
        if len(data.seats) > 1:  # one picture would give every seat the same scores
            recipe = replace(recipe, frame=replace(recipe.frame, crop="seat"))
        self._recipe = recipe
        if NORMAL not in data.classes:
            log.warning("There is no class '%s', so at rest the bundle will report one of the others.", NORMAL)
        self._data = _thinned(data, recipe.frame, recipe.frame.views)
        self._held, self._caveat = hold_back(self._data, recipe)
        self._frame = FrozenFrame(recipe.frame, len(data.classes))

    def train(self, _: Hardware) -> bool:
        """The slow part is the backbone's one pass over the views."""
        seen = Pictures(self._data, replace(self._recipe.frame, crop="seat"))  # which needs a body
        seen.drop_unmeasured("training")
        data = replace(self._data, takes=[self._data.takes[at] for at in seen.takes])
        pictures = Pictures(data, self._recipe.frame)
        views = np.concatenate(
            [
                np.resize(own, max(len(own), self._recipe.frame.views))
                for own in (np.flatnonzero(pictures.labels == label) for label in np.unique(pictures.labels))
            ]
        )
        print(f"Measuring {len(views)} views of {len(pictures)} pictures", flush=True)
        pictures.augmented, batches = True, np.array_split(views, -(-len(views) // BATCH))
        stacks = map(pictures.batch, progress(batches, "Measuring", len(batches)))
        self._features = torch.cat([self._frame.features(torch.from_numpy(stack)) for stack in stacks])
        self._views = [data.takes[at] for at in pictures.takes[views]]
        self._few = _thinned(data, self._recipe.frame, CHECKED)
        if self._recipe.frame.crop == "picture":
            self._features *= _own_cells(self._few, self._frame.cells)
        return True

    def write(self, folder: Path, wheel_side: str, camera_view: str) -> Manifest:
        recipe, metrics = self._recipe, {"test": self._test()} if self._held.takes else {}
        print("Exporting", flush=True)
        fusion, encoding = self._solved(list(range(len(self._views))))
        parts, few = Parts(recipe.precision, encoding), self._few
        varied, plain = (Pictures(few, recipe.frame) for _ in range(2))
        varied.augmented = True  # so that INT8's ranges suit other days too
        parts.export(Member("frame", recipe.frame, self._frame, varied, plain))
        windows = Windows(few, recipe.sequence, encoding)
        windows.frame_scores = parts.frame_scores(few, len(few.classes))
        parts.export(Member("sequence", recipe.sequence, fusion, windows, windows))
        about = {
            "caveat": self._caveat,
            "people": Split(self._data, replace(self._data, takes=[]), self._held).people,
            "models": {name: figures | {"epochs": []} for name, figures in parts.figures.items()},
            "recipe": flatten(recipe),
        }
        manifest = parts.write(folder, self._data, wheel_side, camera_view)
        return write_files(folder, replace(manifest, metrics={**metrics, **about}), {})

    def _test(self) -> Summary:
        """In torch, since a second export would take longer than the fit."""
        print("Testing on what is held back", flush=True)
        data, frame = self._held, self._recipe.frame
        held = {(take.seat, take.pictures[0]) for take in data.takes}
        others = [at for at, take in enumerate(self._views) if (take.seat, take.pictures[0]) not in held]
        fusion, encoding = self._solved(others, quiet=True)  # the bundle's own fit names what is NaN
        windows = Windows(data, self._recipe.sequence, encoding)
        windows.frame_scores = frame_scores(in_torch(self._frame), data, frame.size, frame.crop, len(data.classes))
        return score(in_torch(fusion), windows)

    def _solved(self, views: list[int], quiet: bool = False) -> tuple[nn.Module, Encoding]:
        """The frame model is set in place."""
        recipe, data = self._recipe.sequence, replace(self._data, takes=[self._views[at] for at in views])
        windows = Windows(data, recipe, encoding := fit_encoding(data, recipe, quiet))
        windows.augmented = True
        landmarks = torch.from_numpy(windows.batch(range(len(windows))))
        fusion = solve(self._frame, self._features[views], landmarks, torch.from_numpy(windows.labels))
        fusion.favour_normal(self._data.classes, self._recipe.normal_odds)
        return fusion, encoding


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


def _own_cells(stills: Dataset, cells: int) -> torch.Tensor:
    """Those of the picture's grid that the person reaches. The rest get no weight, since a passenger may sit there."""
    own, centres = np.zeros((cells, cells), bool), np.arange(1, cells + 1) / (cells + 1)
    for take in stills.takes:
        image = read_picture(take.pictures[0], stills.mounting)
        (half, _, x), (_, _, y) = region("seat", take.values[0], image)
        own |= np.outer(abs(centres * image.shape[0] - y) <= half, abs(centres * image.shape[1] - x) <= half)
    return torch.from_numpy(own)


def hold_back(data: Dataset, recipe: Recipe) -> tuple[Dataset, str]:
    """What to test on, and what a score on it means."""
    people = data.subjects
    if len(people) > 1 and recipe.test_share:
        with suppress(ObrError):  # everybody has a class or a seat that nobody else has
            held = split(data, 0.0, recipe.test_share, recipe.seed).test
            names = listed(sorted(held.subjects - {""})) or "some recordings"
            return held, f"The score is of a fit on the other people, tested on {names}. {REFITTED}"
    held = later_part(data, recipe.test_share)[1]
    if not held.takes:
        why = f"no class has more than {LEAST_KEPT} pictures" if recipe.test_share else "test_share is 0"
        return held, f"Nothing was left to test on, since {why}. Score it on other pictures with 'obr-train test'."
    if absent := [data.classes[at] for at in np.flatnonzero(held.counts == 0)]:
        log.warning("Nothing was left to test %s on.", listed(absent))
    shared = "Each person has their own class or seat, so the score is theirs alone, on a later part of each recording."
    return held, f"{alone(data) if len(people) == 1 else shared} {REFITTED}"
