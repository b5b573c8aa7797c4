"""The recordings under a folder, each with its labels."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from obr_ros.core.behaviors import BEHAVIORS
from obr_ros.core.errors import ObrError, suggestion
from obr_ros.core.types import DRIVER
from obr_ros.evaluation.track import FEATURES, Track
from obr_ros.io.labels import SEATS, find_recording, key, match_clips, read_clip_columns, read_labels
from obr_ros.io.results import FRAMES, Results

LISTED = 8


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
            raise ObrError(f"The labels are for {_some(missing)}, and {folder} has results only for {_some([*found])}.")
        self.recordings = {name: each for name, each in found.items() if name in self._clips}
        self.notes = [f"{name}: {note}" for name, each in self.recordings.items() for note in each.notes]
        if missing:
            self.notes.append(f"Left out, as they have labels and no results: {_some(missing)}.")
        if unlabelled := [name for name in found if name not in self._clips]:
            self.notes.append(f"Left out, as no label names them (one 'normal' row would do): {_some(unlabelled)}.")
        sheet = read_clip_columns(clips) if clips else {}
        self._columns = {find_recording(clip, found): columns for clip, columns in sheet.items()}
        self._fps = fps

    def tracks(self) -> Iterator[Track]:
        """The driver and each labelled seat, with one recording in memory at a time."""
        for name, results in self.recordings.items():
            table = results.table(FEATURES)
            time_s = table.time_s[table.frame_bounds[:-1]]
            if not len(time_s):
                raise ObrError(f"{results.folder} has no frames, so its labels cannot be scored.")
            if len(back := np.flatnonzero(np.diff(time_s) < 0)):
                raise ObrError(
                    f"{results.folder}: time jumps back at {time_s[back[0]]:.1f} s, so a label's time is ambiguous. "
                    "Cut the recording in two there."
                )
            spans = [span for clip in self._clips[name] for span in clip.spans(time_s, results.duration_s, self._fps)]
            seen = {DRIVER, *table.seat} - {""}
            seats = {key(seat): seat for seat in (*SEATS, *sorted(seen))}
            for span in spans:
                if key(span.seat) not in seats:
                    raise ObrError(
                        f"{span.where}: {name} has no seat '{span.seat}'. {suggestion(span.seat, seats.values())} "
                        "Or give it a seat, or 'ignore', in a --map file."
                    )
            for seat in dict.fromkeys([DRIVER, *(seats[key(span.seat)] for span in spans)]):
                if seat in seen or any(seat in rule.seats for rule in results.settings.rules.values()):
                    own = [span for span in spans if key(span.seat) == key(seat)]
                    yield Track(name, seat, results, table, self.classes, own, self._columns.get(name, {}))
                else:
                    self.notes.append(f"{name}: the {seat}'s labels are left out, as that seat was not watched.")


def _find_results(folder: Path) -> dict[str, Results]:
    """A hidden folder holds a cache, or an analysis that is under way."""
    found = sorted(path.parent for path in folder.rglob(FRAMES))
    folders = [each for each in found if not any(part.startswith(".") for part in each.relative_to(folder).parts)]
    if not folders:
        raise ObrError(f"{folder} holds no results. Give the --out folder of 'obr analyze'.")
    return {"/".join(each.relative_to(folder).parts) or folder.resolve().name: Results(each) for each in folders}


def _some(names: list[str]) -> str:
    return ", ".join(names[:LISTED]) + (f" and {len(names) - LISTED} more" if len(names) > LISTED else "")
