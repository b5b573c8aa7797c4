"""A bundle's scores, and how they join the built-in cues."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np

from obr_ros.core.behaviors import FACIAL
from obr_ros.core.encoding import ROW_NAMES, Encoder, row, softmax
from obr_ros.core.errors import ObrError
from obr_ros.core.manifest import Manifest, SequencePart
from obr_ros.core.sampling import History
from obr_ros.core.timeline import Every
from obr_ros.core.types import Features, Floats, SeatFeatures

Model = Callable[[Floats], Floats]  # one input to its logits


class _Sequence:
    """The sequence model on one seat. Between runs, the latest scores stand."""

    def __init__(self, part: SequencePart, model: Model, classes: int, rate_hz: float) -> None:
        self._model, self._encoder = model, Encoder(part.encoding, ROW_NAMES)
        self._history, self._due = History(part.sampling), Every(1 / rate_hz)
        self._scores = self._unknown = np.full(classes, np.nan, np.float32)

    def score(self, seat: SeatFeatures, normal: Floats, time_s: float) -> Floats:
        self._history.add(time_s, seat.occupant, np.concatenate([row(seat.values, normal), seat.frame_scores]))
        if self._due.due(time_s):
            window, frame_scores = np.split(self._history.window(), [len(ROW_NAMES)], axis=1)
            self._scores = self._unknown
            if self._encoder.measured(window):
                self._scores = softmax(self._model(self._encoder(window, frame_scores)))
        return self._scores


class TrainedScorer:
    def __init__(self, manifest: Manifest, model: Model | None, rate_hz: float) -> None:
        self._manifest, part = manifest, manifest.sequence
        self._seats: dict[str, _Sequence] | None = None
        if part and model:
            self._seats = defaultdict(lambda: _Sequence(part, model, len(manifest.classes), rate_hz))

    def restart(self) -> None:
        if self._seats:
            self._seats.clear()

    def score(self, features: Features, seat: SeatFeatures, normal: Floats) -> dict[str, float]:
        """Empty for a seat that it was not trained on."""
        manifest = self._manifest
        if seat.seat not in manifest.seats:
            return {}
        if not manifest.frame:
            seat = SeatFeatures(seat.seat, seat.occupant, seat.values)
        elif features.frame_model != manifest.frame_model or len(seat.frame_scores) != len(manifest.classes):
            raise ObrError("these features were not made with this bundle's frame model, which needs the pictures")
        scores = (
            seat.frame_scores if self._seats is None else self._seats[seat.seat].score(seat, normal, features.time_s)
        )
        return dict(zip(manifest.classes, scores.tolist(), strict=True))


def joined(cues: Mapping[str, float], trained: Mapping[str, float], face_visible: bool) -> dict[str, float]:
    """Trained classes replace the posture cues of the same name. For eyes, yawns and gaze the higher counts."""
    scores = {**cues, **trained}
    for name in set(FACIAL) & cues.keys() & trained.keys():
        # A model always answers, and its "no" about a face that nobody can see must not clear a warning.
        unseen = math.isnan(cues[name]) and not face_visible and trained[name] < 0.5
        scores[name] = math.nan if unseen else float(np.fmax(cues[name], trained[name]))
    return scores
