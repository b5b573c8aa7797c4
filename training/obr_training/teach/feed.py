"""A source's pictures at the rate that is recorded, each with whether the person is in view."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from obr_ros.core.settings import Settings
from obr_ros.core.timeline import Every, Timeline
from obr_ros.core.types import Image
from obr_ros.monitor import Monitor, Result
from obr_ros.perception.view import can_cut
from obr_ros.report.overlay import shrunk
from obr_training.data.snapshots import MOST_ROWS

FPS = 10  # the rate of a bundle's models. More would slow the fit, and teach it nothing


@dataclass(frozen=True)
class Sight:
    time_s: float  # from the first picture; it never runs backwards
    dt_s: float  # nothing after a gap
    image: Image
    result: Result
    problem: str  # empty if the person is in view


def sights(frames: Iterable[tuple[float, Image]], settings: Settings, seat: str) -> Iterator[Sight]:
    monitor, timeline, due = Monitor(settings), Timeline(), Every(1 / FPS)
    time_s, dt_s = None, 0.0
    for stamp_s, whole in frames:
        if not (tick := timeline.advance(stamp_s)):
            continue
        time_s, dt_s = 0.0 if time_s is None else time_s + tick.dt_s + tick.gap_s, dt_s + tick.dt_s
        if due.due(time_s):
            result = monitor.process(image := shrunk(whole, MOST_ROWS), time_s)
            yield Sight(time_s, dt_s, image, result, _problem(result, seat))
            dt_s = 0.0


def _problem(result: Result, seat: str) -> str:
    assert result.features
    if result.features.fault:
        return result.features.fault
    if not (found := [each for each in result.features.seats if each.seat == seat]):
        return f"no {seat} is in view"
    return "" if can_cut("seat", found[0].values) else "the shoulders are not in view"
