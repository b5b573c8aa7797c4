"""Tells what kind of data a path holds, and reads it."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import cv2

from obr_ros.core.errors import ObrError
from obr_ros.io.recording import open_recording
from obr_training.data.arrays import read_arrays
from obr_training.data.dataset import Dataset, Reading
from obr_training.data.demo import film_demo
from obr_training.data.recordings import LABEL_FILES, find_recordings, read_recordings
from obr_training.data.stills import SUFFIXES, read_stills

INDEX = "index.csv"


@dataclass(frozen=True)
class Source:
    kind: str  # stills, recordings, features (bags with no pictures), arrays or demo
    path: Path

    def read(self, reading: Reading) -> Dataset:
        if self.kind == "arrays":
            if reading.pictures:
                raise ObrError(f"{self.path} has no pictures for a frame model. Choose a recipe such as 'tcn'.")
            return read_arrays(self.path, reading)
        if self.kind == "stills":
            return read_stills(self.path, reading)
        if self.path.name in LABEL_FILES:
            return read_recordings(self.path.parent, replace(reading, labels=[self.path, *reading.labels]))
        return read_recordings(film_demo(reading) if self.kind == "demo" else self.path, reading)


def find_source(data: str, topic: str = "") -> Source:
    if data == "demo":
        return Source("demo", Path())
    if not (path := Path(data).expanduser().absolute()).exists():
        raise ObrError(f"{data}: there is no such file or folder.")
    if path.suffix == ".npz" or any(path.glob("*.npz")):
        return Source("arrays", path)
    if (path / INDEX).is_file():
        return Source("stills", path / INDEX)
    if path.suffix.lower() in (".csv", ".tsv") and path.name not in LABEL_FILES:
        return Source("stills", path)
    labelled = any((path / name).is_file() for name in LABEL_FILES)
    if not labelled and any(file.suffix.lower() in SUFFIXES for file in path.rglob("*")):
        return Source("stills", path)
    recordings = find_recordings(path.parent if path.name in LABEL_FILES else path).values()
    pictures = all(open_recording(each, topic).holds_pictures for each in recordings)
    return Source("recordings" if pictures else "features", path)


@contextmanager
def workers(count: int = 0) -> Iterator[Executor]:
    """Local processes: one a core, unless a count is given."""
    context = multiprocessing.get_context("spawn")  # torch's threads do not survive a fork
    pool = ProcessPoolExecutor(count or len(os.sched_getaffinity(0)), context, _start_worker)
    try:
        yield pool
    except BrokenProcessPool:
        raise ObrError("A worker died. If memory ran out, lower --jobs. What was extracted is kept.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    cv2.setNumThreads(1)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
