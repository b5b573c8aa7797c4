"""Labels as a file gives them, and as we use them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from obr_ros.core.errors import ObrError
from obr_ros.core.metrics.spans import merged, without
from obr_ros.core.types import DRIVER

UNSURE = "unsure"  # left out of scoring, except for an event labelled over the same time
SEATS = (DRIVER, "passenger")  # users may name more
END_SLACK_S = 0.5  # players and labellers round a recording's length


@dataclass(frozen=True)
class Source:
    """The recording that a mark is about, and how the file counts its time."""

    name: str  # empty if the file names none
    in_frames: bool = False
    gaps_are_normal: bool = True  # False where the file labels normal time too, and so says nothing of the rest
    playlist: tuple[str, ...] = ()  # BORIS counts time on through several videos
    playlist_s: float = 0.0


@dataclass(frozen=True)
class Mark:
    """A label in the file's own words."""

    where: str
    source: Source
    names: tuple[str, ...]  # the most specific first
    start: float
    end: float
    seat: str = ""
    person: str = ""  # from tools that know people but not seats
    columns: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Span:
    """Runs from `start` up to `end`: in seconds, except in the `raw_spans` of a clip that counts frames."""

    seat: str
    label: str  # a class, or UNSURE
    start: float
    end: float
    where: str = ""
    columns: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Clip:
    """What one file says of one recording."""

    path: Path
    source: Source
    raw_spans: tuple[Span, ...]
    offset_s: float = 0.0

    def spans(self, time_s: NDArray[np.float64], duration_s: float, fps: float | None = None) -> list[Span]:
        """In seconds, on a recording with frames at those times. `fps` is the rate that frame numbers count at."""
        edges = np.append(time_s, duration_s)
        step_s = duration_s / max(1, len(time_s))

        def seconds(value: float) -> float:
            if not self.source.in_frames:
                return value - self.offset_s
            if fps:
                return value / fps
            frame = min(int(value), len(time_s))
            return float(edges[frame]) + (value - frame) * step_s

        spans = []
        for span in self.raw_spans:
            start_s, end_s = seconds(span.start), seconds(span.end)
            if end_s > duration_s + END_SLACK_S or start_s < -END_SLACK_S:
                given = f"frame {span.end:g}" if self.source.in_frames else f"{end_s:g} s"
                raise ObrError(
                    f"{span.where}: it ends at {given}, outside the recording, which has "
                    f"{len(time_s)} frames and lasts {duration_s:.2f} s. Check the time, its unit and the clip."
                )
            spans.append(replace(span, start=min(max(start_s, 0.0), duration_s), end=min(end_s, duration_s)))
        return spans if self.source.gaps_are_normal else [*spans, *_gaps(spans, duration_s)]


def _gaps(spans: list[Span], duration_s: float) -> Iterator[Span]:
    for seat in sorted({DRIVER, *(span.seat for span in spans)}):
        labelled = merged([(span.start, span.end) for span in spans if span.seat == seat])
        yield from (Span(seat, UNSURE, *gap) for gap in without(merged([0.0, duration_s]), labelled).tolist())
