"""One recording's results: frames.csv, alerts.csv and run.json, in seconds from its first frame."""

import csv
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from itertools import islice
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from obr_ros.core import layout
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import GAP_S
from obr_ros.core.types import Alert, Features, Scores, SeatScores
from obr_ros.io.alert_table import from_cell, read_alerts, to_cell, write_alerts

VERSION = 1
SCORE = "score."  # starts the name of a class's column
MEASURES = {each.name: each.type for each in fields(SeatScores) if each.name not in ("seat", "scores")}
STATE_COLUMNS = tuple(f"state.{name}" for name in MEASURES)
CHUNK_ROWS = 2048

Doubles = NDArray[np.float64]


class ResultsWriter:
    """run.json is written last, and only if nothing went wrong, so it marks results that are whole."""

    def __init__(self, folder: Path, settings: Settings, source: str) -> None:
        self._folder, self._settings, self._source = folder, settings, source
        self.notes: list[str] = []  # for the reader of the report, such as what a damaged input lost
        self._alerts: list[Alert] = []
        self._classes: dict[str, None] = {}
        self._frames = 0
        self._start_s = self._last_s = self._duration_s = 0.0
        self._measures = attrgetter(*MEASURES)
        self._feature_format = ",%.6g" * len(layout.NAMES)

    def __enter__(self) -> "ResultsWriter":
        self._folder.mkdir(parents=True, exist_ok=True)
        for name in ("run.json", "alerts.csv"):
            (self._folder / name).unlink(missing_ok=True)
        self._file = (self._folder / "frames.csv").open("w", newline="", encoding="utf-8")
        self._file.write(",".join(("time_s", "seat", "fault", "speed_mps", *layout.NAMES, *STATE_COLUMNS)) + "\n")
        return self

    def add(self, features: Features | None, scores: Scores | None, alerts: Iterable[Alert]) -> None:
        """A late frame has no scores, and leaves no row."""
        self.add_alerts(alerts)
        if not scores:
            return
        if not self._frames:
            self._start_s = scores.time_s
        time_s = float(scores.time_s - self._start_s)
        step_s, self._last_s = time_s - self._last_s, time_s
        self._duration_s = max(self._duration_s, time_s + step_s * (0 < step_s <= GAP_S))
        self._frames += 1
        vectors = {seat.seat: seat.values.tolist() for seat in features.seats} if features else {}
        for seat in scores.seats or (SeatScores("", {}),):
            if not seat.scores.keys() <= self._classes.keys():
                self._widen([name for name in seat.scores if name not in self._classes])
            vector = self._feature_format % tuple(vectors.get(seat.seat) or [math.nan] * len(layout.NAMES))
            # Every digit of what the gate reads, so that a replay decides alike.
            exact = (*self._measures(seat), *(seat.scores.get(name, math.nan) for name in self._classes))
            head = f"{time_s},{_quoted(seat.seat)},{_quoted(scores.fault)},{float(scores.speed_mps)}"
            self._file.write(f"{head}{vector},{','.join(map(repr, map(float, exact)))}\n")

    def add_alerts(self, alerts: Iterable[Alert]) -> None:
        self._alerts += alerts

    def __exit__(self, error_type: object, *_: object) -> None:
        self._file.close()
        if error_type:
            return
        write_alerts(self._folder / "alerts.csv", self._alerts, self._start_s)
        run = {"format_version": VERSION, "source": self._source, "start_s": self._start_s}
        run |= {"duration_s": round(self._duration_s, 6), "frames": self._frames, "notes": self.notes}
        run |= {"classes": list(self._classes), "settings": self._settings.changes}
        (self._folder / "run.json").write_text(json.dumps(run, indent=2) + "\n", encoding="utf-8")

    def _widen(self, classes: list[str]) -> None:
        """The classes are not known until somebody is seen, so the rows up to then get their columns now."""
        self._classes |= dict.fromkeys(classes)
        self._file.close()
        path = self._folder / "frames.csv"
        narrow = path.replace(path.with_suffix(".old"))
        self._file = path.open("w", newline="", encoding="utf-8")
        with narrow.open(newline="", encoding="utf-8") as file:
            rows, wide = csv.reader(file), csv.writer(self._file, lineterminator="\n")
            wide.writerow(next(rows) + [SCORE + name for name in classes])
            wide.writerows(row + ["nan"] * len(classes) for row in rows)
        narrow.unlink()


@lru_cache(maxsize=64)
def _quoted(text: str) -> str:
    return '"' + to_cell(text).replace('"', '""') + '"' if text else ""


@dataclass(frozen=True)
class FrameTable:
    """Rows of frames.csv, by column. A frame has a row for each seat, or one with no seat if it shows nobody."""

    classes: tuple[str, ...]
    time_s: Doubles
    seat: NDArray[np.object_]
    fault: NDArray[np.object_]
    speed_mps: Doubles
    state: Doubles  # rows x MEASURES
    scores: Doubles  # rows x classes
    features: Doubles  # rows x the features that were asked for

    def frame(self, rows: Sequence[int]) -> Scores:
        """What the alerts stage was given for the frame that has these rows."""
        seats = tuple(self._seat_scores(row) for row in rows if self.seat[row])
        return Scores(float(self.time_s[rows[0]]), seats, self.fault[rows[0]], float(self.speed_mps[rows[0]]))

    def _seat_scores(self, row: int) -> SeatScores:
        kinds: Any = MEASURES.values()
        state = (kind(value) for kind, value in zip(kinds, self.state[row].tolist(), strict=True))
        return SeatScores(self.seat[row], dict(zip(self.classes, self.scores[row].tolist(), strict=True)), *state)

    @property
    def frame_bounds(self) -> NDArray[np.intp]:
        """Frame i has the rows from bounds[i] up to bounds[i + 1]."""
        return np.flatnonzero(np.diff(self.time_s, prepend=-np.inf, append=np.inf))

    def replay(self) -> Iterator[Scores]:
        bounds = self.frame_bounds.tolist()
        return map(self.frame, map(range, bounds, bounds[1:]))


class Results:
    """Reads what ResultsWriter wrote."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        path = folder / "run.json"
        try:
            run = json.loads(path.read_bytes())
            if run["format_version"] != VERSION:
                raise ObrError(f"it has format {run['format_version']}, and this version reads format {VERSION}.")
            self.source: str = run["source"]
            self.duration_s: float = run["duration_s"]
            self.frames: int = run["frames"]
            self.notes: list[str] = run["notes"]
            self.classes: list[str] = run["classes"]
            self.settings = Settings().with_changes(run["settings"])
        except (ObrError, FileNotFoundError, KeyError, TypeError, ValueError) as error:
            raise ObrError(f"{path} cannot be read: {str(error).rstrip('.')}. Run 'obr analyze' again.") from None
        self.alerts = read_alerts(folder / "alerts.csv")

    def table(self, features: Sequence[str] = ()) -> FrameTable:
        """The whole of frames.csv, with only those features."""
        chunks = list(self.chunks(features))
        columns = (np.concatenate([getattr(chunk, each.name) for chunk in chunks]) for each in fields(FrameTable)[1:])
        return FrameTable(chunks[0].classes, *columns)

    def chunks(self, features: Sequence[str] = ()) -> Iterator[FrameTable]:
        """The same in flat memory, as one table or more. A frame's rows may fall in two of them."""
        path = self.folder / "frames.csv"
        with path.open(newline="", encoding="utf-8") as file:
            rows = csv.reader(file)
            try:
                header = next(rows, [])
                scored = [name for name in header if name.startswith(SCORE)]
                classes = tuple(name.removeprefix(SCORE) for name in scored)
                wanted = ("seat", "fault", "time_s", "speed_mps", *STATE_COLUMNS, *scored, *features)
                picked = map(itemgetter(*map(header.index, wanted)), rows)
                while True:
                    cells = list(islice(picked, CHUNK_ROWS))
                    yield _table(classes, np.array(cells, object).reshape(-1, len(wanted)))
                    if len(cells) < CHUNK_ROWS:
                        return
            except (csv.Error, IndexError, ValueError) as error:
                raise ObrError(
                    f"{path} is damaged at or before row {rows.line_num}: {error}. Run 'obr analyze' again."
                ) from None


def _table(classes: tuple[str, ...], cells: NDArray[np.object_]) -> FrameTable:
    seat, fault = (np.array([from_cell(cell) for cell in column], object) for column in cells[:, :2].T)
    numbers = cells[:, 2:].astype(np.float64)
    state, scores, features = np.split(numbers[:, 2:], [len(MEASURES), len(MEASURES) + len(classes)], axis=1)
    return FrameTable(classes, numbers[:, 0], seat, fault, numbers[:, 1], state, scores, features)
