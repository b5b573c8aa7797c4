"""Tells what kind of data a path holds, and reads it."""

import logging
from dataclasses import dataclass, replace
from pathlib import Path

from obr_ros.core.errors import ObrError, listed
from obr_ros.io.labels import key
from obr_ros.io.recording import open_recording
from obr_training.data.arrays import read_arrays
from obr_training.data.dataset import Dataset
from obr_training.data.demo import film_demo
from obr_training.data.label_files import LABEL_FILES
from obr_training.data.reading import Reading
from obr_training.data.recordings import find_recordings, read_recordings
from obr_training.data.stills import SUFFIXES, read_stills

log = logging.getLogger(__name__)
INDEX = "index.csv"


@dataclass(frozen=True)
class Source:
    kind: str  # stills, recordings, features (bags with no pictures), arrays or demo
    path: Path

    def read(self, reading: Reading) -> Dataset:
        return _one_name_each(self._read(reading))

    def _read(self, reading: Reading) -> Dataset:
        if self.kind == "arrays":
            if reading.pictures:
                raise ObrError(f"{self.path} has no pictures for a frame model. Choose a recipe such as 'tcn'.")
            return read_arrays(self.path, reading)
        if self.kind == "stills":
            return read_stills(self.path, reading)
        return read_recordings(*self.recordings(reading))

    def recordings(self, reading: Reading) -> tuple[Path, Reading]:
        """Where its videos or bags are, and how to read them."""
        if self.path.name in LABEL_FILES:
            return self.path.parent, replace(reading, labels=[self.path, *reading.labels])
        return film_demo(reading) if self.kind == "demo" else self.path, reading


def find_source(data: str, topic: str = "", labelled: bool = False) -> Source:
    """`labelled` says that label files were named, which only recordings have."""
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
    labelled = labelled or any((path / name).is_file() for name in LABEL_FILES)
    if not labelled and any(file.suffix.lower() in SUFFIXES for file in path.rglob("*")):
        return Source("stills", path)
    recordings = find_recordings(path.parent if path.name in LABEL_FILES else path).values()
    pictures = all(open_recording(each, topic).holds_pictures for each in recordings)
    return Source("recordings" if pictures else "features", path)


def _one_name_each(data: Dataset) -> Dataset:
    """'Ann' and 'ann' would otherwise be two people, who could fall on both sides of a split."""
    first: dict[str, str] = {}
    names = {name: first.setdefault(key(name), name) for name in sorted(data.subjects)}
    if twins := [f"'{name}' and '{kept}'" for name, kept in names.items() if name != kept]:
        log.warning("These subjects are spelt alike, and each pair counts as one person: %s.", listed(twins))
    return replace(data, takes=[replace(take, subject=names[take.subject]) for take in data.takes])
