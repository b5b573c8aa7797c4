"""The labelled recordings that alerts are scored on."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from obr_ros.core.declare import Value
from obr_ros.core.errors import ObrError, listed
from obr_ros.io.labels import key
from obr_ros.io.recording import open_recording
from obr_training.data.dataset import Dataset
from obr_training.data.fingerprint import file_key
from obr_training.data.label_files import label_files
from obr_training.data.reading import Reading
from obr_training.data.recordings import find_recordings
from obr_training.data.source import Source

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Drives:
    recordings: Mapping[str, Path]
    labels: tuple[Path, ...]
    mapping: Path | None
    topic: str
    changes: Mapping[str, Value]
    apart: bool  # from the training data. Otherwise they are that data, and the test people's are scored.

    @property
    def key(self) -> str:
        files = [file for path in self.recordings.values() for file in open_recording(path, self.topic).files]
        return repr((self, [file_key(file) for file in (*files, *self.labels, self.mapping) if file]))


def own_drives(source: Source, reading: Reading) -> Drives:
    folder, reading = source.recordings(reading)
    labels = tuple(file.absolute() for file in label_files(folder, reading))
    mapping = reading.mapping and reading.mapping.absolute()
    return Drives(find_recordings(folder), labels, mapping, reading.topic, reading.changes, apart=False)


def other_drives(source: Source, reading: Reading) -> tuple[Drives, set[str]]:
    """And the people in them."""
    reading = replace(reading, landmarks=False, pictures=False, labels=())
    if source.kind != "recordings":
        raise ObrError(f"--drives: {source.path} must hold videos or bags of pictures, and their labels.")
    takes, drives = source.read(reading).takes, own_drives(source, reading)
    if nameless := [take.recording for take in takes if not take.subject]:
        raise ObrError(f"--drives: the labels give no subject for {listed(nameless)}, who could then be trained on.")
    recordings = {take.recording: drives.recordings[take.recording] for take in takes}
    return replace(drives, recordings=recordings, apart=True), {take.subject for take in takes}


def without(data: Dataset, people: set[str]) -> Dataset:
    if not all(data.subjects):
        raise ObrError("--drives: some of DATA has no subject, so its people could be the same as the drives'.")
    keys = set(map(key, people))
    if both := sorted(name for name in data.subjects if key(name) in keys):
        log.warning("%s are in the drives, and so are left out of training.", listed(both))
    return replace(data, takes=[take for take in data.takes if key(take.subject) not in keys])
