"""From a window of features to a sequence model's input. Live and training share it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from obr_ros.core import layout
from obr_ros.core.types import Floats

CHANGE = "change."  # starts the name of a value's difference from the person's normal
ROW_NAMES = (*layout.NAMES, *(CHANGE + name for name in layout.NAMES))
MOST_DEVIATIONS = 5.0  # one INT8 scale serves all inputs, so none may dwarf the rest
LEAST_LOG = -10.0


def row(values: Floats, normal: Floats) -> Floats:
    """One frame, in the order of ROW_NAMES."""
    return np.concatenate([values, values - normal])


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


@dataclass(frozen=True)
class Encoding:
    """Points are the names that end in _x and _y. `anchors` are those that give them an origin and a unit."""

    names: tuple[str, ...]
    anchors: tuple[str, ...]
    mean: tuple[float, ...]
    spread: tuple[float, ...]
    flagged: tuple[str, ...]  # each of these has a second input, which says whether it was measured

    @property
    def width(self) -> int:
        return len(self.names) + len(self.flagged)


class Encoder:
    def __init__(self, encoding: Encoding, columns: Sequence[str]) -> None:
        names, index = encoding.names, {name: at for at, name in enumerate(columns)}
        self._columns = [index[name] for name in names]
        self._anchors = np.array([[index[f"{point}_{axis}"] for axis in "xy"] for point in encoding.anchors], np.intp)
        self._axes = [
            [at for at, name in enumerate(names) if name.endswith(end) and not name.startswith(CHANGE)]
            for end in ("_x", "_y")
        ]
        self._flagged = [names.index(name) for name in encoding.flagged]
        self._mean, self._spread = np.array([encoding.mean, encoding.spread], np.float32)

    def measured(self, window: Floats) -> bool:
        """Whether its newest frame holds anything to go by."""
        return bool(np.isfinite(window[-1, self._columns]).any())

    def placed(self, window: Floats) -> Floats:
        """The chosen columns, with points moved and scaled so that the mounting matters less."""
        chosen = window[:, self._columns].astype(np.float32)
        if self._anchors.size:
            points = window[:, self._anchors].reshape(-1, 2)
            points = points[np.isfinite(points).all(axis=1)]
            origin = points.mean(axis=0) if len(points) else np.full(2, np.nan)
            unit = np.sqrt(points.var(axis=0).sum()) + 1e-6 if len(points) else 1.0
            for columns, zero in zip(self._axes, origin, strict=True):
                chosen[:, columns] = (chosen[:, columns] - zero) / unit
        return chosen

    def __call__(self, window: Floats, frame_scores: Floats | None = None) -> Floats:
        """Samples x inputs: the standardised values, their flags, then the logs of the frame model's scores."""
        values = (self.placed(window) - self._mean) / self._spread
        known = np.isfinite(values)
        parts = [np.where(known, values, 0).clip(-MOST_DEVIATIONS, MOST_DEVIATIONS), known[:, self._flagged]]
        if frame_scores is not None:
            logs = np.log(np.maximum(frame_scores, np.exp(LEAST_LOG)))
            parts.append(np.nan_to_num(logs - LEAST_LOG / 2))  # no scores favour no class
        return np.concatenate(parts, axis=1, dtype=np.float32)
