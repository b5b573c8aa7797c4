"""What an experiment is: a grid of cells, each trained once for every seed, and the rows that a run yields."""

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, Literal

from obr_ros.core.declare import override
from obr_ros.core.errors import ObrError, suggestion
from obr_training.recipe import RECIPES, Recipe

log = logging.getLogger(__name__)
PAPER_FPS = 10
SHARES = {"validation_share": 0.1, "test_share": 0.1}
SPLITS = ("people", "windows")
CONFOUNDER_USES = ("classes", "left_out", "as_normal")
CONFOUNDERS = ("grooming", "control_panel")
SET_BY_AXIS = {
    "model": ("sequence.model",),
    "blocks": ("sequence.blocks",),
    "window": ("sequence.span_s", "sequence.step_s", "sequence.samples"),
    "backbone": ("frame.model",),
    "size": ("frame.size",),
}

Axes = Mapping[str, tuple[str, ...]]
Cell = Mapping[str, str]  # a value for each axis
Result = dict[str, Any]  # of one trial, as JSON
Row = dict[str, str | float | None]  # its texts say which row it is, and its numbers are averaged over the seeds
Measure = Literal["sequence", "frame", "precision", "alerts"]


@dataclass(frozen=True)
class Trial:
    """One training and its measurement. Experiments that ask for the same trial share its result."""

    measure: Measure
    recipe: Recipe
    samples: int = 0  # the most to train on; 0 is all
    split: str = SPLITS[0]
    confounders: str = CONFOUNDER_USES[0]


@dataclass(frozen=True)
class Plot:
    x: str
    y: str
    series: tuple[str, ...] = ()


@dataclass(frozen=True)
class Experiment:
    title: str
    claim: str
    measure: Measure
    axes: Axes
    rows: Callable[[Result], Iterable[Row]]
    plots: tuple[Plot, ...]
    ranked_by: str = ""
    for_stills: Axes = field(default_factory=dict)  # a sequence experiment that has none needs time

    @property
    def reads_pictures(self) -> bool:
        return self.measure != "sequence"

    def varied(self, given: Mapping[str, str], stills: bool) -> Axes:
        """Its axes, with the user's values in place of the paper's."""
        axes = self.axes
        if stills and not self.reads_pictures:
            if not self.for_stills:
                raise ObrError("This experiment is about time, and stills have none. Give it recordings or arrays.")
            log.warning("These are stills, so each window is one frame, and the result tells nothing about time.")
            axes = self.for_stills
        for axis in given.keys() - axes.keys():
            raise ObrError(f"--vary: there is no axis '{axis}'. {suggestion(axis, axes)}")
        values = {axis: tuple(dict.fromkeys(map(str.strip, text.split(",")))) for axis, text in given.items()}
        return {**axes, **values}

    def trial(self, cell: Cell, seed: int, changes: Mapping[str, str], samples: int) -> Trial:
        for axis in cell:
            if clash := changes.keys() & SET_BY_AXIS.get(axis, ()):
                raise ObrError(f"--set {min(clash)}: this experiment varies that. Use --vary {axis}=...")
        recipe = override(_recipe(cell), {**SHARES, **changes})
        if (recipe.has_frame, recipe.has_sequence) != (self.reads_pictures, not self.reads_pictures):
            raise ObrError(f"This experiment trains a {'frame' if self.reads_pictures else 'sequence'} model alone.")
        if not recipe.test_share:
            raise ObrError("test_share must be above 0, since an experiment scores people that it never used.")
        variants = _one_of("split", cell, SPLITS), _one_of("confounders", cell, CONFOUNDER_USES)
        return Trial(self.measure, replace(recipe, seed=recipe.seed + seed), samples, *variants)


def cells(axes: Axes) -> list[Cell]:
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def _recipe(cell: Cell) -> Recipe:
    if "backbone" in cell:
        return override(RECIPES["edge_paper"], {"frame.model": cell["backbone"], "frame.size": cell["size"]})
    recipe = RECIPES[_one_of("model", cell, tuple(name for name, each in RECIPES.items() if not each.has_frame))]
    changes: dict[str, object] = {"sequence.blocks": cell["blocks"].split("+")} if "blocks" in cell else {}
    if "window" in cell:
        try:
            span, step, samples = map(int, cell["window"].split("/"))
        except ValueError:
            form = f"SPAN/STEP/SAMPLES, in frames at {PAPER_FPS} fps, such as 50/10/25"
            raise ObrError(f"--vary window: '{cell['window']}' must be {form}.") from None
        window = span / PAPER_FPS, step / PAPER_FPS, 1 if recipe.sequence.samples == 1 else samples
        # Every model must be scored on the same windows, with the same labels.
        changes |= dict(zip(SET_BY_AXIS["window"], window, strict=True)) | {"sequence.label": "majority"}
    return override(recipe, changes)


def _one_of(axis: str, cell: Cell, choices: tuple[str, ...]) -> str:
    if (value := cell.get(axis, choices[0])) not in choices:
        raise ObrError(f"--vary {axis} cannot be '{value}'. Choose from: {', '.join(choices)}.")
    return value
