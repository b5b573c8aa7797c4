"""Stills: an index of file, label and subject, or folders named CLASS or SUBJECT/CLASS."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from obr_ros.analysis.cache_key import digest, extractor_key
from obr_ros.core import layout
from obr_ros.core.behaviors import BEHAVIORS
from obr_ros.core.encoding import row
from obr_ros.core.errors import ObrError, listed
from obr_ros.core.settings import Picture, Settings
from obr_ros.core.types import Floats, Image
from obr_ros.core.upright import upright
from obr_ros.io.files import written_whole
from obr_ros.io.labels import UNSURE
from obr_ros.io.labels.columns import ROLES
from obr_ros.io.labels.names import IGNORE, Names
from obr_ros.io.labels.sheet import read_sheet
from obr_ros.perception.landmarkers import Landmarkers
from obr_ros.perception.still import measure_still
from obr_training.data.dataset import Dataset, Take, admitted
from obr_training.data.mapped import on_disk
from obr_training.data.progress import progress
from obr_training.data.reading import Reading

SUFFIXES = (".bmp", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp")
INDEX_ROLES = {
    "file": ("file", "filename", "path", "image", "img"),
    "label": ROLES["label"],
    "subject": ROLES["subject"],
}
SIDES = ("train", "training", "val", "valid", "validation", "test", "testing")  # folders that name no person
CHUNK = 16


@dataclass(frozen=True)
class Still:
    path: Path
    label: str
    subject: str
    columns: Mapping[str, str]


def list_stills(path: Path) -> list[Still]:
    if path.is_file():
        sheet = read_sheet(path, INDEX_ROLES, lambda roles: {"file", "label"} <= set(roles), "file, label and subject")
        return [
            Still(_file(path.parent, each.text("file")), each.text("label"), each.cells.get("subject", ""), each.extra)
            for each in sheet.rows
        ]
    stills = []
    for file in sorted(path.rglob("*")):
        parts = file.relative_to(path).parts
        if file.suffix.lower() in SUFFIXES and not any(part.startswith(".") for part in parts):
            if len(parts) not in (2, 3):
                raise ObrError(f"{file} is not in a folder named CLASS or SUBJECT/CLASS.")
            named = len(parts) == 3 and parts[0].casefold() not in SIDES
            stills.append(Still(file, parts[-2], parts[0] if named else "", {}))
    return stills


def read_stills(path: Path, reading: Reading) -> Dataset:
    stills = _named(list_stills(path), reading)
    if not stills:
        raise ObrError(f"{path} holds no labelled pictures.")
    classes, paths = admitted(sorted({still.label for still in stills})), [still.path for still in stills]
    readable = progress(reading.executor.map(_readable, paths, chunksize=CHUNK), "Checking pictures", len(paths))
    if bad := [path for path, fine in zip(paths, readable, strict=True) if not fine]:
        raise ObrError(f"These pictures are missing or unreadable: {listed(bad)}. Replace them, or leave them out.")
    unknown = layout.pack({})
    takes = (
        Take(
            str(still.path),
            still.subject,
            np.zeros(1),
            row(values, unknown)[None],
            np.array([classes.index(still.label)]),
            {0: still.path},
            still.columns,
        )
        for still, values in zip(stills, _features(paths, reading), strict=True)
    )
    mounting, wheel_side = reading.settings.picture, reading.settings.seats.wheel_side
    return Dataset(classes, on_disk(takes, reading.cache), mounting=mounting, wheel_side=wheel_side)


def read_picture(path: Path, mounting: Picture) -> Image:
    with suppress(OSError, cv2.error):
        if (image := cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR)) is not None:
            return upright(np.asarray(image), mounting)
    raise ObrError(f"{path} is missing, or is not a picture.")


def _file(folder: Path, name: str) -> Path:
    """The index may have been written on Windows."""
    return folder / name if (folder / name).exists() else folder / name.replace("\\", "/")


def _named(stills: list[Still], reading: Reading) -> list[Still]:
    """Any name is a class, and ours are spelt our way."""
    theirs = sorted({still.label for still in stills})
    names = Names([*theirs, *reading.classes, *BEHAVIORS, UNSURE, IGNORE], reading.mapping)
    named: dict[Path, Still] = {}
    for still in stills:
        still = replace(still, label=names.label([still.label]) or still.label)
        if named.setdefault(still.path, still) != still:
            raise ObrError(f"{still.path} is listed twice, and the rows differ. Keep one.")
    return [still for still in named.values() if still.label not in (IGNORE, UNSURE)]


def _readable(path: Path) -> bool:
    try:
        return bool(read_picture(path, Picture()).size)
    except ObrError:
        return False


def _features(paths: list[Path], reading: Reading) -> Iterator[Floats]:
    if not reading.landmarks:
        return (layout.pack({}) for _ in paths)
    folder = reading.cache / "stills" / extractor_key(reading.settings)
    folder.mkdir(parents=True, exist_ok=True)
    measured = reading.executor.map(partial(_measure, folder, reading.settings), paths, chunksize=CHUNK)
    return progress(measured, "Finding landmarks", len(paths))


def _measure(folder: Path, settings: Settings, path: Path) -> Floats:
    saved = folder / digest([path.read_bytes()])
    if saved.is_file() and len(values := np.fromfile(saved, np.float32)) == len(layout.NAMES):
        return values
    values = measure_still(_landmarkers(settings.models_folder), settings, read_picture(path, settings.picture))
    with written_whole(saved) as draft:
        values.tofile(draft)
    return values


_landmarkers = cache(Landmarkers)
