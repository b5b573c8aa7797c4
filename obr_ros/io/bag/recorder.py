"""Records a new bag on a thread of its own, so that a slow or full disk holds nobody up."""

import queue
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.io.bag import cdr
from obr_ros.io.bag.records import Topic
from obr_ros.io.bag.writer import BagWriter, WrittenFile, write_metadata
from obr_ros.io.codec import BadImageError, decode
from obr_ros.io.picture import to_jpeg

FLUSH_S = 0.5
FILE_S = 1800  # an open file's index is kept in memory
CLOSE_S = 1.0
MOST_MESSAGES = 20_000  # some five minutes
MOST_PICTURES = 30


class Recorder:
    def __init__(self, settings: Settings, settings_topic: str) -> None:
        self._settings, self._settings_topic = settings, settings_topic
        self.folder: Path | None = None
        self.error: ObrError | None = None
        self.saved = False  # whether anything has reached the disk
        self.dropped_pictures = 0
        self._jobs: queue.SimpleQueue[Callable[[BagWriter], None] | None] = queue.SimpleQueue()
        self._room = threading.Semaphore(MOST_PICTURES)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    @property
    def stopped(self) -> bool:
        return not self._thread.is_alive()

    def add(self, topic: Topic, time_s: float, data: bytes) -> None:
        if self._jobs.qsize() > MOST_MESSAGES:
            self._fail("the disk is too slow")  # a bag with holes would replay to other alerts
        if not self.error:
            self._jobs.put(lambda bag: bag.add_bytes(topic, time_s, data))

    def add_image(self, name: str, time_s: float, stamp_s: float, message: Any) -> None:
        """Kept as it is if it is compressed, and otherwise as a JPEG."""

        def write(bag: BagWriter) -> None:
            self._room.release()
            with suppress(BadImageError):
                kind, data = (
                    (message.format, message.data) if hasattr(message, "format") else ("jpeg", to_jpeg(decode(message)))
                )
                fields = {"header": cdr.MESSAGES.header(stamp_s), "format": kind, "data": np.frombuffer(data, np.uint8)}
                bag.add(name, time_s, cdr.MESSAGES.types(cdr.COMPRESSED_IMAGE)(**fields))

        if not self.error and self._room.acquire(blocking=False):
            self._jobs.put(write)
        else:
            self.dropped_pictures += 1

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join(CLOSE_S)
        if self._thread.is_alive():
            self._fail("the disk is too slow, so the bag was not closed")

    def _run(self) -> None:
        try:
            self.folder = _new_folder(Path(self._settings.record.folder).expanduser())
            files: list[WrittenFile] = []
            ended = False
            while not ended:
                path = self.folder / f"{self.folder.name}_{len(files)}.mcap"
                with closing(BagWriter(path, self._settings, self._settings_topic)) as bag:
                    ended = self._write(bag)
                files.append(bag.written)
            write_metadata(files)
        except Exception as error:
            if self.folder and not self.saved:  # or every try on a full disk would leave an empty bag
                shutil.rmtree(self.folder, ignore_errors=True)
            self._fail(getattr(error, "strerror", None) or str(error))

    def _write(self, bag: BagWriter) -> bool:
        """One file. True if it is the last."""
        for _ in range(round(FILE_S / FLUSH_S)):
            deadline_s = time.monotonic() + FLUSH_S
            with suppress(queue.Empty):
                while (left_s := deadline_s - time.monotonic()) > 0:
                    if not (job := self._jobs.get(timeout=left_s)):
                        return True
                    job(bag)
            bag.flush()
            self.saved = self.saved or bool(bag.written.counts)
            if self.error:
                return True
        return False

    def _fail(self, cause: str) -> None:
        self.error = self.error or ObrError(f"Recording to {self._settings.record.folder} has failed: {cause}.")


def _new_folder(parent: Path) -> Path:
    """Named for the time, which repeats on a machine with no clock battery."""
    parent.mkdir(parents=True, exist_ok=True)
    name = time.strftime("%Y-%m-%d_%H-%M-%S")
    for number in count(1):
        with suppress(FileExistsError):
            (folder := parent / (name if number == 1 else f"{name}-{number}")).mkdir()
            break
    return folder
