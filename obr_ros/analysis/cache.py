"""One recording's features on disk. They are saved as they come, so an interrupted run loses a second."""

import json
import sqlite3
import time
from collections.abc import Iterator
from pathlib import Path

from obr_ros.analysis.eviction import evict

SAVE_S = 1.0
PAGE_FRAMES = 1000
SCHEMA = """
    CREATE TABLE IF NOT EXISTS frames (picture INTEGER PRIMARY KEY, message BLOB);
    CREATE TABLE IF NOT EXISTS complete (notes TEXT);
"""

Frame = tuple[int, bytes]  # the picture's number in the recording, and its Features message


class FeatureCache:
    """Several runs may share one: each holds the database's lock only for a moment."""

    def __init__(self, path: Path) -> None:
        self._database = _open(path)
        path.touch()
        evict(path.parent)
        self._unsaved: list[Frame] = []
        self._saved_s = time.monotonic()
        row = self._database.execute("SELECT notes FROM complete").fetchone()
        self.notes: list[str] | None = json.loads(row[0]) if row else None  # None until every frame is in

    def __iter__(self) -> Iterator[Frame]:
        query, last = "SELECT picture, message FROM frames WHERE picture > ? ORDER BY picture LIMIT ?", -1
        while page := self._database.execute(query, (last, PAGE_FRAMES)).fetchall():
            yield from page
            last = page[-1][0]

    def add(self, frame: Frame) -> None:
        self._unsaved.append(frame)
        if time.monotonic() - self._saved_s > SAVE_S:
            self._save()

    def complete(self, notes: list[str]) -> None:
        self._save()
        with self._database:
            self._database.execute("INSERT INTO complete VALUES (?)", (json.dumps(notes),))

    def close(self) -> None:
        self._save()
        self._database.close()

    def _save(self) -> None:
        with self._database:
            self._database.executemany("INSERT OR IGNORE INTO frames VALUES (?, ?)", self._unsaved)
        self._unsaved, self._saved_s = [], time.monotonic()


def _open(path: Path) -> sqlite3.Connection:
    """A damaged file is started afresh."""
    database = sqlite3.connect(path, timeout=60)
    try:
        intact = database.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except sqlite3.OperationalError:  # locked or unreadable, which is not damage
        raise
    except sqlite3.DatabaseError:
        intact = False
    if not intact:
        database.close()
        path.unlink()
        database = sqlite3.connect(path, timeout=60)
    database.executescript(SCHEMA)
    return database
