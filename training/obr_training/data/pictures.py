"""A frame model's samples."""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from obr_ros.core.timeline import Every
from obr_ros.core.types import Floats, Image
from obr_ros.perception.view import can_cut, cut_out, region, standardised
from obr_training.data import augment
from obr_training.data.dataset import Dataset
from obr_training.data.samples import Samples
from obr_training.data.stills import read_picture
from obr_training.recipe import FrameRecipe


class Pictures(Samples):
    def __init__(self, data: Dataset, recipe: FrameRecipe) -> None:
        super().__init__(data, _moments(data, recipe.step_s))
        self._recipe, self._twins = recipe, augment.mirror_classes(data.classes)

    @classmethod
    def every(cls, data: Dataset, size: int, crop: str) -> "Pictures":
        """Each picture that the nodes would score, labelled or not."""
        takes = [replace(take, labels=np.zeros_like(take.labels)) for take in data.takes]
        return cls(replace(data, takes=takes), FrameRecipe(size=size, crop=crop, step_s=0.0))

    def measured(self, index: int) -> bool:
        return can_cut(self._recipe.crop, self.data.takes[self.takes[index]].values[self.frames[index]])

    def __getitem__(self, index: int) -> tuple[Floats, int]:
        recipe, image, label = self._recipe, self._view(index), int(self.labels[index])
        if self.augmented:
            if random.random() < 0.5 * recipe.augment:
                image = augment.covered(image)
            if random.random() < recipe.flip and (twin := self._twins[label]) is not None:
                image, label = np.ascontiguousarray(image[:, ::-1]), twin
        return standardised(image), label

    def _view(self, index: int) -> Image:
        take, frame, recipe = self.data.takes[self.takes[index]], self.frames[index], self._recipe
        image = read_picture(take.pictures[frame], self.data.mounting)
        seen = region(recipe.crop, take.values[frame], image)
        if not self.augmented:
            return cut_out(image, seen, recipe.size)
        return augment.relit(cut_out(image, augment.remounted(seen, recipe.augment), recipe.size), recipe.augment)


def _moments(data: Dataset, step_s: float) -> Iterator[tuple[int, int, int]]:
    for at, take in enumerate(data.takes):
        step = Every(step_s)
        yield from ((at, frame, take.labels[frame]) for frame in take.pictures if step.due(take.time_s[frame]))
