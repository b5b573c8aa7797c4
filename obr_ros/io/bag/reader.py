"""A bag of any kind, as topics and messages. What is damaged is skipped, and the loss is logged."""

import logging
import tempfile
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MOST_EXPANSION, MOST_RECORD_BYTES
from obr_ros.io.bag import mcap_file, ros1_file, sqlite_file
from obr_ros.io.bag.cdr import deserialize
from obr_ros.io.bag.files import BAG_FILE, bag_files, read_metadata
from obr_ros.io.bag.packing import unpacked_blocks
from obr_ros.io.bag.records import DamageError, Record, Topic
from obr_ros.io.files import fingerprint, inside

log = logging.getLogger(__name__)
STORAGES = {"mcap": mcap_file, "db3": sqlite_file, "bag": ros1_file}


class Bag:
    def __init__(self, path: Path) -> None:
        self.path, self.files = path, bag_files(path)
        for file in self.files if path.is_dir() else ():
            inside(path, file.name)
        metadata, names = read_metadata(path), {file.name for file in self.files}
        self._missing = sorted(set(metadata.files) - names) if metadata else []
        if metadata and set(metadata.files) == names:
            found = [(metadata.counts, "")]
        else:
            found = [_count(file, fingerprint(file)) for file in self.files]
        self.counts = sum((counts for counts, _ in found), Counter[Topic]())
        if not self.counts:
            raise ObrError(next((problem for _, problem in found if problem), f"{path} holds no messages."))

    def topics(self, *types: str) -> list[Topic]:
        return sorted((each for each in self.counts if each.type in types), key=lambda each: each.name)

    def messages(self, topic: Topic) -> Generator[tuple[float, Any], None, None]:
        """The time of receipt, and the message."""
        if self._missing:
            log.warning("%s lacks %s, which its metadata.yaml lists", self.path, ", ".join(self._missing))
        for file in self.files:
            yield from _messages(file, topic)


@lru_cache
def _count(file: Path, _: object) -> tuple[Counter[Topic], str]:
    """With what is wrong, if anything is. Remembered, since a file with no index must be read through."""
    counts = Counter[Topic]()
    with _unpacked(file) as (storage, plain):
        if (indexed := storage.index(plain)) is not None:
            return indexed, ""
        try:
            counts.update(record.topic for record in storage.records(plain))
        except DamageError as error:
            return counts, f"{file} {error}, and no message in it can be read."
    return counts, ""


def _messages(file: Path, topic: Topic) -> Iterator[tuple[float, Any]]:
    first: Record | None = None
    count, span_s, bad, cause = 0, 0.0, 0, ""
    with _unpacked(file) as (storage, plain):
        try:
            for record in storage.records(plain):
                if record.topic != topic:
                    continue
                try:
                    message = deserialize(record.data, topic.type, record.ros1)
                except ObrError as error:
                    bad, cause = bad + 1, cause or str(error)
                    continue
                first = first or record
                count, span_s = count + 1, record.time_s - first.time_s
                yield record.time_s, message
        except DamageError as error:
            read = f"{count} messages of {topic.name}, over {span_s:.1f} s"
            log.warning("%s %s: read %s; the rest is lost", file, error, read)
    if bad:
        log.warning("%s: skipped %d damaged messages of %s; of the first, %s", file, bad, topic.name, cause)


@contextmanager
def _unpacked(file: Path) -> Iterator[tuple[ModuleType, Path]]:
    """The file's reader, and the file without rosbag2's compression by file."""
    name = BAG_FILE.fullmatch(file.name)
    assert name
    storage = STORAGES[name["kind"].lower()]
    if file.suffix.lower() != ".zstd":
        yield storage, file
        return
    most_bytes = max(MOST_RECORD_BYTES, MOST_EXPANSION * file.stat().st_size)
    with file.open("rb") as packed, tempfile.NamedTemporaryFile(prefix="obr-") as plain:
        for block in unpacked_blocks(packed):
            if plain.tell() + len(block) > most_bytes:
                raise ObrError(f"{file} unpacks to more than {MOST_EXPANSION} times its size, the limit.")
            plain.write(block)
        plain.flush()
        yield storage, Path(plain.name)
