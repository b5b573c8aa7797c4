"""Everything that decides what a fit makes. `--set` changes any of it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from obr_ros.core.declare import override, setting
from obr_ros.core.errors import ObrError, suggestion
from obr_ros.core.manifest import CROPS
from obr_ros.core.settings import SHARE

NONE, LINEAR = "none", "linear"
SEQUENCE_MODELS = ("mlp", "lstm", "transformer", "tcn")


@dataclass(frozen=True)
class Schedule:
    epochs: int = setting(30, "The most passes over the data.", limits=(1, 10_000))
    batch: int = setting(64, "Samples in a step, on each device.", limits=(2, 65_536))
    rate: float = setting(2e-3, "Adam's learning rate.", limits=(1e-7, 1))
    patience: int = setting(
        0, "Stop after this many epochs with no better validation loss; 0 anneals the rate instead.", limits=(0, 1000)
    )
    weight_decay: float = setting(0.05, "As in AdamW.", limits=SHARE)
    gamma: float = setting(0.0, "The focal loss's exponent; 0 is cross-entropy.", limits=(0, 5))
    most_weight: float = setting(3.0, "The cap on inverse-frequency class weights; 1 is no weights.", limits=(1, 100))
    smoothing: float = setting(0.05, "Label smoothing.", limits=(0, 0.5))


@dataclass(frozen=True)
class FrameRecipe(Schedule):
    model: str = setting(NONE, "edge_n, edge_s, edge_m (the edge paper's size), a timm name, or none.")
    pretrained: bool = setting(True, "Start a timm model from its published weights.")
    frozen: int = setting(0, "Keep this many of a pretrained model's first stages as they are.", limits=(0, 5))
    gentle: bool = setting(False, "Keep a pretrained model's batch statistics, and let its new last layer lead.")
    size: int = setting(224, "The input's side.", "px", (32, 1280))
    crop: str = setting("seat", "The whole picture, or a square around the seat's upper body.", choices=CROPS)
    step_s: float = setting(0.5, "Between the pictures that are taken from a recording.", "s", (0, 60))
    augment: float = setting(1.0, "How strongly mounting, light, infrared and blur are varied.", limits=(0, 2))
    cut_mix: float = setting(0.0, "The share of batches whose pictures get a square of another.", limits=SHARE)
    flip: float = setting(0.0, "The share of pictures that are mirrored, with left and right swapped.", limits=SHARE)
    views: int = setting(64, "Varied pictures of each class that a linear fit is solved on.", limits=(3, 500))


@dataclass(frozen=True)
class SequenceRecipe(Schedule):
    model: str = setting(NONE, "The network; linear freezes the frame model.", choices=(*SEQUENCE_MODELS, LINEAR, NONE))
    span_s: float = setting(1.0, "A window's length.", "s", (0, 60))
    step_s: float = setting(0.2, "Between one window and the next.", "s", (0.01, 60))
    samples: int = setting(10, "Frames taken from a window, evenly.", limits=(1, 1000))
    label: str = setting("end", "The class that a window is given.", choices=("end", "majority"))
    blocks: tuple[str, ...] = setting((), "The feature blocks to read; empty is all.")
    baseline: bool = setting(True, "Also read each value's difference from the person's learned normal.")
    centred: bool = setting(True, "Measure points from the body, and not from the picture's corner.")
    flags: bool = setting(True, "Tell the model which values were not measured.")
    noise: float = setting(0.2, "Noise added in training, in standard deviations.", limits=(0, 2))
    dropout: float = setting(0.25, "The share of inputs that are blanked in training.", limits=(0, 0.9))


@dataclass(frozen=True)
class Recipe:
    frame: FrameRecipe = FrameRecipe()
    sequence: SequenceRecipe = SequenceRecipe()
    precision: str = setting("int8", "int8 falls back, and says so, if it loses accuracy.", choices=("int8", "float"))
    normal_odds: float = setting(1.0, "A fused bundle multiplies the odds of 'normal' by this.", limits=(0.1, 100))
    validation_share: float = setting(0.15, "The people on whom the fit's choices are made.", limits=(0.01, 0.5))
    test_share: float = setting(0.0, "Further people, who are only scored.", limits=(0, 0.5))
    seed: int = setting(0, "Of the split, the weights and the augmentation.", limits=(0, 2**31))

    @property
    def has_frame(self) -> bool:
        return self.frame.model != NONE

    @property
    def has_sequence(self) -> bool:
        return self.sequence.model != NONE

    @property
    def is_solved(self) -> bool:
        """Whether the features stay frozen, so that nothing is trained in epochs."""
        return self.sequence.model == LINEAR

    def for_stills(self) -> "Recipe":
        """Stills have no time: no window, and no normal to learn."""
        return replace(self, sequence=replace(self.sequence, span_s=0.0, samples=1, baseline=False))


BACKBONE = FrameRecipe(
    model="mobilenetv3_large_100.ra_in1k", frozen=3, gentle=True, size=288, epochs=8, batch=16, rate=2e-4, cut_mix=0.7
)
SMALL_FRAME = FrameRecipe(
    model="mobilenetv2_100.ra_in1k", frozen=3, size=128, crop="picture", epochs=8, batch=16, rate=7e-4, augment=0.5
)
TCN = SequenceRecipe(model="tcn")
PLAIN = {"weight_decay": 0.0, "smoothing": 0.0, "patience": 10}
PLAIN_INPUTS = {"baseline": False, "centred": False, "flags": False, "noise": 0.0, "dropout": 0.0}
PAPER_SEQUENCE = override(
    SequenceRecipe(epochs=200, batch=256, rate=1e-3, most_weight=1.0, span_s=5.0, step_s=1.0, samples=50),
    {**PLAIN, **PLAIN_INPUTS, "label": "majority", "blocks": "pose,gaze,face"},
)
PAPER_FRAME = override(
    FrameRecipe(model="edge_m", size=320, crop="picture", epochs=50, batch=32, rate=5e-4),
    {**PLAIN, "gamma": 1.5, "most_weight": 5.0},
)
QUICK_FRAME = FrameRecipe(model="mobilenetv2_100.ra_in1k", size=256, crop="picture", augment=0.6, step_s=0.0)
QUICK_BLOCKS = ("pose", "gaze", "face", "head", "posture", "arms", "fingers")  # the light differs by the day
QUICK_SEQUENCE = SequenceRecipe(model=LINEAR, blocks=QUICK_BLOCKS, noise=0.5, dropout=0.0)
RECIPES = {
    "quick": Recipe(QUICK_FRAME, QUICK_SEQUENCE, test_share=0.3),
    "fusion": Recipe(BACKBONE, TCN),
    "fusion_stills": Recipe(replace(BACKBONE, crop="picture"), SequenceRecipe(model="mlp"), normal_odds=2.0),
    "frame": Recipe(BACKBONE),
    "small_frame": Recipe(SMALL_FRAME),
    "tcn": Recipe(sequence=TCN),
    "edge_paper": Recipe(PAPER_FRAME),
    "mlp": Recipe(sequence=replace(PAPER_SEQUENCE, model="mlp", samples=1)),
    "mlp_window": Recipe(sequence=replace(PAPER_SEQUENCE, model="mlp")),
    "lstm": Recipe(sequence=replace(PAPER_SEQUENCE, model="lstm")),
    "transformer": Recipe(sequence=replace(PAPER_SEQUENCE, model="transformer", rate=1e-4, batch=128)),
}
DEFAULTS = {
    "enrolment": "quick",
    "stills": "fusion_stills",
    "recordings": "fusion",
    "features": "tcn",
    "arrays": "tcn",
    "demo": "tcn",
}


def choose_recipe(name: str, kind: str, changes: Mapping[str, object]) -> Recipe:
    """`kind` is the data's, which decides the default."""
    name = DEFAULTS[kind] if name == "default" else name
    if name not in RECIPES:
        raise ObrError(f"There is no recipe '{name}'. {suggestion(name, RECIPES)}")
    recipe = override(RECIPES[name], changes)
    if not (recipe.has_frame or recipe.has_sequence):
        raise ObrError("frame.model and sequence.model are both none, which leaves nothing to fit.")
    if recipe.is_solved and not recipe.has_frame:
        raise ObrError("sequence.model=linear is solved together with a frame model. Give frame.model too.")
    return recipe.for_stills() if kind == "stills" or recipe.is_solved else recipe
