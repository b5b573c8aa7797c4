"""Spans, which may overlap, as one class a frame."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from obr_ros.core.behaviors import NORMAL
from obr_ros.core.timeline import TOLERANCE_S
from obr_ros.io.labels.types import UNSURE, Span

UNLABELLED = -1


def frame_classes(
    spans: Iterable[Span], time_s: NDArray[np.float64], classes: Sequence[str], prefer: NDArray[np.intp] | None = None
) -> NDArray[np.intp]:
    """One seat's class on each frame, as an index into `classes`, or UNLABELLED where it is unsure.

    Of events that overlap, a frame takes the one in `prefer`, and otherwise the one that started last.
    """
    index = {name: at for at, name in enumerate(classes)} | {UNSURE: UNLABELLED}
    labelled = np.full(len(time_s), index.get(NORMAL, UNLABELLED), np.intp)
    settled = np.zeros(len(time_s), bool)
    for span in sorted(spans, key=lambda span: (span.label != UNSURE, span.start)):
        if span.label != NORMAL:
            during = slice(*np.searchsorted(time_s, [span.start - TOLERANCE_S, span.end - TOLERANCE_S]))
            labelled[during][~settled[during]] = index[span.label]
            if prefer is not None and span.label != UNSURE:
                settled[during] |= prefer[during] == index[span.label]
    return labelled
