"""The recordings under a folder, each with its labels."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from obr_ros.core.behaviors import BEHAVIORS
from obr_ros.core.errors import ObrError, listed, suggestion
from obr_ros.core.types import DRIVER
from obr_ros.evaluation.track import FEATURES, Track
from obr_ros.io.labels import SEATS, Span, key, match_clips, match_columns, read_clip_columns, read_labels
from obr_ros.io.results import FRAMES, Results
from obr_ros.io.results.table import Doubles


class Study:
    def __init__(
        self,
        folder: Path,
        labels: Sequence[Path],
        mapping: Path | None = None,
        clips: Path | None = None,
        fps: float | None = None,
    ) -> None:
        found = _find_results(folder)
        self.classes = tuple(dict.fromkeys([*BEHAVIORS, *(name for each in found.values() for name in each.classes)]))
        labelled = [clip for path in labels for clip in read_labels(path, self.classes, mapping)]
        self._clips, missing = match_clips(labelled, {name: each.duration_s for name, each in found.items()})
        if not self._clips:
            raise ObrError(f"The labels are for {listed(missing)}, and {folder} has results only for {listed(found)}.")
        self.recordings = {name: each for name, each in found.items() if name in self._clips}
        self.notes = [f"{name}: {note}" for name, each in self.recordings.items() for note in each.notes]
        if missing:
            self.notes.append(f"Left out, as they have labels and no results: {listed(missing)}.")
        if unlabelled := [name for name in found if name not in self._clips]:
            self.notes.append(f"Left out, as no label names them (one 'normal' row would do): {listed(unlabelled)}.")
        self._columns = match_columns(read_clip_columns(clips), found) if clips else {}
        if clips and (rowless := [name for name in self.recordings if name not in self._columns]):
            self.notes.append(f"{clips} has no row for: {listed(rowless)}.")
        self._fps = fps

    def tracks(self) -> Iterator[Track]:
        """The driver and each labelled seat, each read when its turn comes."""
        for name, results in self.recordings.items():
            yield from self._tracks(name, results)

    def _tracks(self, name: str, results: Results) -> Iterator[Track]:
        table = results.table(DRIVER, FEATURES)
        _check_times(results.folder, table.time_s)
        spans = [span for clip in self._clips[name] for span in clip.spans(table.time_s, results.duration_s, self._fps)]
        for seat, own in _by_seat(spans, name, results.seats).items():
            if seat not in results.seats and not any(seat in rule.seats for rule in results.settings.rules.values()):
                self.notes.append(f"{name}: the {seat}'s labels are left out, as that seat was not watched.")
                continue
            table = table if seat == DRIVER else results.table(seat, FEATURES)
            yield Track(name, results, table, self.classes, own, self._columns.get(name, {}))


def _check_times(folder: Path, time_s: Doubles) -> None:
    if not len(time_s):
        raise ObrError(f"{folder} has no frames, so its labels cannot be scored.")
    if len(back := np.flatnonzero(np.diff(time_s) < 0)):
        raise ObrError(
            f"{folder}: time jumps back at {time_s[back[0]]:.1f} s, so a label's time is ambiguous. "
            "Cut the recording in two there."
        )


def _by_seat(spans: list[Span], recording: str, occupied: list[str]) -> dict[str, list[Span]]:
    """The driver's first, even if there are none."""
    seats = {key(seat): seat for seat in (*SEATS, *occupied)}
    grouped: dict[str, list[Span]] = {DRIVER: []}
    for span in spans:
        if key(span.seat) not in seats:
            raise ObrError(
                f"{span.where}: {recording} has no seat '{span.seat}'. {suggestion(span.seat, seats.values())} "
                "Or give it a seat, or 'ignore', in a --map file."
            )
        grouped.setdefault(seats[key(span.seat)], []).append(span)
    return grouped


def _find_results(folder: Path) -> dict[str, Results]:
    """A hidden folder holds a cache, or an analysis that is under way."""
    found = sorted(path.parent for path in folder.rglob(FRAMES))
    folders = [each for each in found if not any(part.startswith(".") for part in each.relative_to(folder).parts)]
    if not folders:
        raise ObrError(f"{folder} holds no results. Give the --out folder of 'obr analyze'.")
    return {"/".join(each.relative_to(folder).parts) or folder.resolve().name: Results(each) for each in folders}
