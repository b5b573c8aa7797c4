"""A trained bundle's models, checked as they are loaded."""

import io
import zlib
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile, ZipFile

import numpy as np

from obr_ros.core import layout
from obr_ros.core.encoding import ROW_NAMES, softmax
from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MOST_MODEL_BYTES
from obr_ros.core.manifest import IMPORTED, Part, SequencePart
from obr_ros.core.settings import Settings
from obr_ros.core.trained import TrainedScorer
from obr_ros.io.manifest import REFIT, read_file, read_manifest

if TYPE_CHECKING:
    from obr_ros.perception.runtime import Network

GOLDEN_TOLERANCE = 0.15  # of a score: INT8 kernels round differently from one processor to the next
DAMAGE = BadZipFile, EOFError, LookupError, MemoryError, RuntimeError, TypeError, ValueError, zlib.error


class Bundle:
    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self.folder, self.manifest = folder, read_manifest(folder)
        # One process at a time can hold a Coral, so it goes to the dearer model.
        self._on_coral = self.manifest.parts[0] if device == "coral" else None

    def load(self, part: Part) -> "Network":
        try:
            network = self._network(part)
            with np.load(self._archive(part.golden_file), allow_pickle=False) as golden:
                scores, expected = softmax(network(golden["input"])), golden["scores"]
            one_a_class = scores.shape == (len(self.manifest.classes),)
            golden_fits = one_a_class and np.allclose(scores, expected, atol=GOLDEN_TOLERANCE)
        except DAMAGE as error:
            raise ObrError(f"{self.folder / part.file} cannot be run: {error}") from None
        if network.input().shape != self._input_shape(part):
            raise ObrError(f"{self.folder}: its manifest does not describe the input of {part.file}. {REFIT}")
        if not golden_fits:
            raise ObrError(f"{self.folder / part.file} gives the wrong answer to its golden input here. {REFIT}")
        return network

    def check_layout(self) -> None:
        """That it was fitted on the features which this version measures."""
        manifest = self.manifest
        if manifest.layout == IMPORTED:
            raise ObrError(f"{self.folder} was fitted on another extractor's features, which the nodes do not measure.")
        if not manifest.reads(layout.VERSION, ROW_NAMES):
            raise ObrError(f"{self.folder} is for another feature layout than our layout {layout.VERSION}. {REFIT}")

    def _input_shape(self, part: Part) -> tuple[int, ...]:
        frame = self.manifest.frame
        if isinstance(part, SequencePart):
            return part.sampling.samples, part.encoding.width + len(self.manifest.classes) * bool(frame)
        return (frame.size, frame.size, 3) if frame else ()

    def _network(self, part: Part) -> "Network":
        # Imported here, so that a classifier with no bundle loads no LiteRT.
        from obr_ros.perception.coral import on_coral
        from obr_ros.perception.model_check import check_model
        from obr_ros.perception.runtime import Network

        coral = part is self._on_coral
        if coral and not part.coral_file:
            raise ObrError(f"device: {self.folder} is not compiled for a Coral. Run 'obr-train compile' on it.")
        check_model(content := read_file(self.folder, self.manifest, part.coral_file if coral else part.file))
        return on_coral(content) if coral else Network(content)

    def _archive(self, name: str) -> io.BytesIO:
        file = io.BytesIO(read_file(self.folder, self.manifest, name))
        if sum(member.file_size for member in ZipFile(file).infolist()) > MOST_MODEL_BYTES:
            raise ValueError(f"{name} unpacks to more than any golden input")
        file.seek(0)
        return file


def open_bundle(settings: Settings) -> Bundle | None:
    """The bundle that the settings name, once it is known to fit them."""
    if not settings.model:
        _check_none_is_needed(settings)
        return None
    bundle = Bundle(Path(settings.model).expanduser(), settings.device)
    bundle.check_layout()
    manifest = bundle.manifest
    if manifest.needs_landmarks and not settings.landmarks:
        raise ObrError(f"{bundle.folder} reads landmarks. With landmarks false, fit the recipe 'edge_paper'.")
    if manifest.wheel_side != settings.seats.wheel_side:
        raise ObrError(
            f"{bundle.folder} was fitted with the wheel on the {manifest.wheel_side}, and seats.wheel_side is "
            f"{settings.seats.wheel_side}. Fit one on recordings of this cabin."
        )
    return bundle


def trained_scorer(settings: Settings) -> TrainedScorer | None:
    if not (bundle := open_bundle(settings)):
        return None
    network = bundle.load(part) if (part := bundle.manifest.sequence) else None
    return TrainedScorer(bundle.manifest, network, settings.model_hz)


def _check_none_is_needed(settings: Settings) -> None:
    reasons = {
        "device: a Coral runs only a bundle, since the landmark models stay on the CPU": settings.device == "coral",
        "landmarks is false, which leaves nothing to measure": not settings.landmarks,
        "cues.enabled is false, which leaves nothing to score": not settings.cues.enabled,
        "this was recorded with a bundle (--set model_classes= replays it on the cues)": settings.model_classes,
    }
    if reason := next((reason for reason, holds in reasons.items() if holds), None):
        raise ObrError(f"{reason}. Give --model BUNDLE.")
