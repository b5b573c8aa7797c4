"""frames.csv: a row for each frame and seat, or one with no seat for a frame that shows nobody."""

import csv
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, islice
from operator import attrgetter, itemgetter
from pathlib import Path

import numpy as np

from obr_ros.core import layout
from obr_ros.core.errors import ObrError
from obr_ros.core.types import DRIVER, Features, Scores, SeatScores
from obr_ros.io.cells import from_cell, to_cell
from obr_ros.io.results.table import MEASURES, SeatTable

SCORE = "score."  # starts the name of a class's column
STATE_COLUMNS = tuple(f"state.{name}" for name in MEASURES)
CHUNK_FRAMES = 1024


class FramesWriter:
    def __init__(self, path: Path) -> None:
        self.classes: dict[str, None] = {}
        self.seats = {DRIVER}
        self._measures = attrgetter(*MEASURES)
        self._feature_format = ",%.6g" * len(layout.NAMES)
        self._path, self._file = path, path.open("w", newline="", encoding="utf-8")
        self._file.write(",".join(("time_s", "seat", "fault", "speed_mps", *layout.NAMES, *STATE_COLUMNS)) + "\n")

    def add(self, time_s: float, features: Features | None, scores: Scores) -> None:
        self.seats.update(seat.seat for seat in scores.seats)
        vectors = {seat.seat: seat.values.tolist() for seat in features.seats} if features else {}
        for seat in scores.seats or (SeatScores("", {}),):
            if not seat.scores.keys() <= self.classes.keys():
                self._widen([name for name in seat.scores if name not in self.classes])
            vector = self._feature_format % tuple(vectors.get(seat.seat) or [math.nan] * len(layout.NAMES))
            # Every digit of what the gate reads, so that a replay decides alike.
            exact = (*self._measures(seat), *(seat.scores.get(name, math.nan) for name in self.classes))
            head = f"{time_s},{_quoted(seat.seat)},{_quoted(scores.fault)},{float(scores.speed_mps)}"
            self._file.write(f"{head}{vector},{','.join(map(repr, map(float, exact)))}\n")

    def close(self) -> None:
        self._file.close()

    def _widen(self, classes: list[str]) -> None:
        """The classes are not known until somebody is seen, so the rows up to then get their columns now."""
        self.classes |= dict.fromkeys(classes)
        self._file.close()
        narrow = self._path.replace(self._path.with_suffix(".old"))
        self._file = self._path.open("w", newline="", encoding="utf-8")
        with narrow.open(newline="", encoding="utf-8") as file:
            rows, wide = csv.reader(file), csv.writer(self._file, lineterminator="\n")
            wide.writerow(next(rows) + [SCORE + name for name in classes])
            wide.writerows(row + ["nan"] * len(classes) for row in rows)
        narrow.unlink()


@lru_cache(maxsize=64)
def _quoted(text: str) -> str:
    return '"' + to_cell(text).replace('"', '""') + '"' if text else ""


def read_frames(path: Path, seats: Sequence[str], features: Sequence[str] = ()) -> Iterator[dict[str, SeatTable]]:
    """One chunk or more, each a table for each seat, with only those features."""
    with path.open(newline="", encoding="utf-8") as file:
        rows = csv.reader(file)
        try:
            header = next(rows, [])
            scored = [name for name in header if name.startswith(SCORE)]
            classes = tuple(name.removeprefix(SCORE) for name in scored)
            wanted = ("seat", "fault", "time_s", "speed_mps", *STATE_COLUMNS, *scored, *features)
            by_time = groupby(map(itemgetter(*map(header.index, wanted)), rows), itemgetter(wanted.index("time_s")))
            while True:
                frames = [{from_cell(row[0]): row for row in frame} for _, frame in islice(by_time, CHUNK_FRAMES)]
                yield {seat: _table(seat, classes, frames, len(wanted)) for seat in seats}
                if len(frames) < CHUNK_FRAMES:
                    return
        except (csv.Error, IndexError, ValueError) as error:
            raise ObrError(
                f"{path} is damaged at or before row {rows.line_num}: {error}. Run 'obr analyze' again."
            ) from None


def _table(seat: str, classes: tuple[str, ...], frames: list[dict[str, tuple[str, ...]]], width: int) -> SeatTable:
    """A frame is its rows by seat. Any of them has its time, fault and speed."""
    occupied = np.array([seat in rows for rows in frames], bool)
    cells = np.array([rows.get(seat) or next(iter(rows.values())) for rows in frames], object).reshape(-1, width)
    fault = np.array([from_cell(cell) for cell in cells[:, 1]], object)
    time_s, speed_mps = cells[:, 2:4].T.astype(np.float64)
    own = np.where(occupied[:, None], cells[:, 4:].astype(np.float64), np.nan)
    state, scores, features = np.split(own, [len(MEASURES), len(MEASURES) + len(classes)], axis=1)
    return SeatTable(seat, classes, time_s, fault, speed_mps, occupied, state, scores, features)
