"""A sequence model's samples, and the encoding that is learned from them."""

import logging
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from obr_ros.core.encoding import CHANGE, Encoder, Encoding
from obr_ros.core.errors import ObrError, listed, suggestion
from obr_ros.core.manifest import IMPORTED
from obr_ros.core.sampling import Sampling
from obr_ros.core.timeline import Every, reached
from obr_ros.core.types import Floats
from obr_ros.io.labels import UNLABELLED
from obr_training.data.dataset import Columns, Dataset, Take
from obr_training.data.samples import Samples
from obr_training.recipe import SequenceRecipe

log = logging.getLogger(__name__)
STATISTICS_WINDOWS = 4000
LEAST_SPREAD = 1e-4


class Windows(Samples):
    def __init__(self, data: Dataset, recipe: SequenceRecipe, encoding: Encoding) -> None:
        super().__init__(data, ((at, *end) for at, take in enumerate(data.takes) for end in _ends(take, recipe)))
        self._recipe, self._values = recipe, len(encoding.names)
        self.sampling, self.encoder = Sampling(recipe.span_s, recipe.samples), Encoder(encoding, data.columns.names)
        self.frame_scores: Sequence[Floats] = ()  # of each take's frames, if a frame model feeds this one

    def raw(self, index: int) -> tuple[Floats, Floats | None]:
        at = self.takes[index]
        take = self.data.takes[at]
        rows = self.sampling.rows(take.time_s, self.frames[index])
        return take.values[rows], self.frame_scores[at][rows] if self.frame_scores else None

    def measured(self, index: int) -> bool:
        return self.encoder.measured(self.raw(index)[0])

    def __getitem__(self, index: int) -> tuple[Floats, int]:
        inputs = self.encoder(*self.raw(index))
        if self.augmented:
            # The same for the whole window, since people and cabins differ more than frames do.
            rng, recipe = np.random.default_rng(random.getrandbits(32)), self._recipe
            inputs[:, : self._values] += rng.normal(0, recipe.noise, self._values)
            inputs *= (rng.random(inputs.shape[1]) >= recipe.dropout) / (1 - recipe.dropout)
        return inputs, int(self.labels[index])


def fit_encoding(train: Dataset, recipe: SequenceRecipe, quiet: bool = False) -> Encoding:
    names = _chosen(train.columns, recipe)
    plain = Encoding(names, train.columns.anchors * recipe.centred, (0.0,) * len(names), (1.0,) * len(names), ())
    windows = Windows(train, recipe, plain)
    if not len(windows):
        raise ObrError("No window of the training people has a label. Shorten sequence.span_s.")
    placed = [windows.encoder.placed(windows.raw(at)[0]) for at in windows.spread(STATISTICS_WINDOWS)]
    values = np.ma.masked_invalid(np.concatenate(placed).astype(np.float64))
    shares = dict(zip(names, (values.count(axis=0) / len(values)).tolist(), strict=True))
    if not any(shares.values()):
        raise ObrError(f"Every value of {listed(names)} is NaN. Check that people are in view, and sequence.blocks.")
    gaps = [f"{name} {1 - shares[name]:.0%}" for name in sorted(names, key=shares.__getitem__) if shares[name] < 1]
    if gaps and not quiet:
        log.warning("Some features are NaN in part of the training data, and read as their mean: %s.", listed(gaps))
    # What never varied in training teaches nothing, so a huge spread keeps it silent when it does vary.
    spread = np.where((deviation := values.std(axis=0).filled(0)) > LEAST_SPREAD, deviation, 1e9)
    flagged = tuple(name for name in names if recipe.flags and 0.01 < shares[name] < 0.99 and not name.endswith("_y"))
    return replace(
        plain, mean=tuple(values.mean(axis=0).filled(0).tolist()), spread=tuple(spread.tolist()), flagged=flagged
    )


def _chosen(columns: Columns, recipe: SequenceRecipe) -> tuple[str, ...]:
    blocks = [block for block in recipe.blocks or columns.blocks if block in columns.blocks]
    if absent := [block for block in recipe.blocks if block not in blocks]:
        if not blocks or columns.layout != IMPORTED:
            raise ObrError(f"sequence.blocks: there is no block '{absent[0]}'. {suggestion(absent[0], columns.blocks)}")
        log.warning("The arrays have no block %s, so the model reads %s alone.", listed(absent), listed(blocks))
    names = tuple(dict.fromkeys(name for block in blocks for name in columns.blocks[block]))
    return names + tuple(CHANGE + name for name in names if recipe.baseline and CHANGE + name in columns.names)


def _ends(take: Take, recipe: SequenceRecipe) -> Iterator[tuple[int, int]]:
    """Each window's last frame, and its class. A majority needs a full span, or else the whole of a short take."""
    step, last = Every(recipe.step_s), len(take.time_s) - 1
    for end, time_s in enumerate(take.time_s.tolist()):
        if recipe.label == "end":
            if step.due(time_s):
                yield end, take.labels[end]
        elif (reached(time_s - take.time_s[0], recipe.span_s) or end == last) and step.due(time_s):
            start = min(end, int(np.searchsorted(take.time_s, time_s - recipe.span_s, "right")))
            yield end, int(np.bincount(take.labels[start : end + 1] - UNLABELLED).argmax()) + UNLABELLED
