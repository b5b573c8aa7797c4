"""Names for what a saved result depends on, so that a stale one is never taken for it."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import obr_ros
import obr_training
from obr_ros.analysis.cache_key import digest
from obr_training.data.dataset import Dataset


@cache
def code_key() -> str:
    folders = (Path(package.__file__ or "").parent for package in (obr_ros, obr_training))
    return digest(file.read_bytes() for folder in folders for file in sorted(folder.rglob("*.py")))


def data_key(data: Dataset) -> str:
    def parts() -> Iterator[bytes]:
        yield repr((data.classes, data.columns, data.mounting, data.wheel_side)).encode()
        for take in data.takes:
            pictures = {frame: file_key(path) for frame, path in take.pictures.items()}
            yield repr((take.recording, take.subject, take.seat, pictures)).encode()
            yield from (each.tobytes() for each in (take.time_s, take.labels, take.values))

    return digest(parts())


def file_key(path: Path) -> str:
    stat = path.stat()
    return f"{path} {stat.st_size} {stat.st_mtime_ns}"
