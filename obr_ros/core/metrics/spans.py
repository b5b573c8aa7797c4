"""Stretches of time, as arrays of rows (start_s, end_s)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from obr_ros.core.timeline import TOLERANCE_S

Spans = NDArray[np.float64]

ALWAYS: Spans = np.array([[-np.inf, np.inf]])


def merged(*groups: ArrayLike) -> Spans:
    """In order, with those that touch or overlap made one. The functions below need this of `spans`."""
    spans = np.concatenate([np.asarray(group, np.float64).reshape(-1, 2) for group in groups])
    spans = spans[np.argsort(spans[:, 0])]
    reach = np.maximum.accumulate(spans[:, 1])
    first = np.flatnonzero(np.append(len(spans) > 0, spans[1:, 0] > reach[:-1] + TOLERANCE_S))
    return np.column_stack([spans[first, 0], reach[np.append(first, len(spans))[1:] - 1]])


def lengths(spans: Spans) -> NDArray[np.float64]:
    return spans[:, 1] - spans[:, 0]


def covered(spans: Spans, queries: Spans) -> NDArray[np.float64]:
    """How much of each query lies in the spans."""
    if not len(spans):
        return np.zeros(len(queries))
    total = np.cumsum(lengths(spans))
    return lengths(np.interp(queries, spans.ravel(), np.column_stack([total - lengths(spans), total]).ravel()))


def inside(spans: Spans, time_s: NDArray[np.float64]) -> NDArray[np.bool_]:
    """A span holds its start, and not its end."""
    return np.searchsorted(spans.ravel(), time_s + TOLERANCE_S, side="right") % 2 == 1


def without(spans: Spans, holes: Spans) -> Spans:
    edges = np.unique(np.concatenate([spans.ravel(), holes.ravel()]))
    pieces = np.column_stack([edges[:-1], edges[1:]])
    return merged(pieces[inside(spans, pieces[:, 0]) & ~inside(holes, pieces[:, 0])])


def runs(flags: NDArray[Any]) -> NDArray[np.intp]:
    """The index ranges (start, stop) over which the flags are set."""
    return np.flatnonzero(np.diff(flags.astype(np.int8), prepend=0, append=0)).reshape(-1, 2)
