"""What a bundle says of itself. docs/bundles.md explains each field."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from obr_ros.core.encoding import Encoding
from obr_ros.core.sampling import Sampling

FORMAT_VERSION = 1
PREPROCESSING = 1  # raised whenever core.sampling, core.encoding or perception.view would give a model other numbers
IMPORTED = 0  # the layout of features from another extractor
CROPS = ("picture", "seat")


@dataclass(frozen=True)
class Part:
    """One model. The names are of files in the bundle's folder."""

    architecture: str
    precision: str  # int8, int8_weights or float
    file: str
    golden_file: str  # one input, and its output
    coral_file: str  # empty if it was not compiled


@dataclass(frozen=True)
class FramePart(Part):
    size: int
    crop: str


@dataclass(frozen=True)
class SequencePart(Part):
    sampling: Sampling
    step_s: float  # between the windows that it is scored on
    label: str  # whether a window has the class of its end, or of its majority
    encoding: Encoding


@dataclass(frozen=True)
class Manifest:
    """With both models, the sequence model also reads the frame model's scores, and has the last word."""

    format_version: int
    preprocessing: int
    layout: int
    classes: tuple[str, ...]
    seats: tuple[str, ...]  # those that it was trained on
    wheel_side: str
    camera_view: str
    frame: FramePart | None
    sequence: SequencePart | None
    metrics: dict[str, Any]
    sha256: dict[str, str]

    @property
    def parts(self) -> list[Part]:
        return [part for part in (self.frame, self.sequence) if part]

    @property
    def needs_landmarks(self) -> bool:
        return bool(self.sequence or (self.frame and self.frame.crop == "seat"))

    def reads(self, layout: int, names: Collection[str]) -> bool:
        """Whether features of that layout and with those names are what it was fitted on."""
        if not self.sequence:
            return layout == self.layout
        encoding = self.sequence.encoding
        needed = {*encoding.names, *(f"{point}_{axis}" for point in encoding.anchors for axis in "xy")}
        return layout == self.layout and needed <= set(names)

    @property
    def frame_model(self) -> str:
        """Names the frame model in the features that hold its scores."""
        return self.sha256[self.frame.file][:16] if self.frame else ""
