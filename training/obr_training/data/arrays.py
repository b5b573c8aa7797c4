"""Features from another extractor, in .npz files. docs/training.md gives the form."""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from obr_ros.core import layout
from obr_ros.core.errors import ObrError
from obr_ros.core.manifest import IMPORTED
from obr_training.data.dataset import Columns, Dataset, Take, admitted
from obr_training.data.mapped import on_disk
from obr_training.data.reading import Reading

log = logging.getLogger(__name__)
PAPER_BLOCKS = {name: layout.BLOCKS[name] for name in ("pose", "gaze", "face")}


def read_arrays(path: Path, reading: Reading) -> Dataset:
    """One file at a time is in memory."""
    classes: dict[str, int] = {}
    columns: list[Columns] = []

    def takes() -> Iterator[Take]:
        for file in [path] if path.is_file() else sorted(path.glob("*.npz")):
            try:
                with np.load(file, allow_pickle=False) as archive:
                    arrays = dict(archive)
                columns.append(_columns(arrays))
                if columns[-1] != columns[0]:
                    raise ValueError("its features differ from the first file's")
                yield from _takes(file, arrays, classes, reading.fps)
            except KeyError as error:
                raise ObrError(f"{file} has no array {error}. It needs features or uv, offsets and action.") from None
            except (BadZipFile, EOFError, IndexError, TypeError, ValueError) as error:
                raise ObrError(f"{file} cannot be used: {error}.") from None

    found = on_disk(takes(), reading.cache)
    return Dataset(admitted(classes), found, columns[0], wheel_side=reading.settings.seats.wheel_side)


def _columns(arrays: Mapping[str, Any]) -> Columns:
    if "uv" in arrays:
        points = tuple(map(str, arrays.get("joint_names", range(arrays["uv"].shape[1]))))
        names = tuple(f"{point}_{axis}" for point in points for axis in "xy")
        return Columns(IMPORTED, names, {"pose": names}, points)
    width, paper_names = arrays["features"].shape[1], sum(PAPER_BLOCKS.values(), ())
    if "feature_names" not in arrays and width == len(paper_names):
        return Columns(IMPORTED, paper_names, PAPER_BLOCKS, layout.KEYPOINTS[:7])
    names = tuple(map(str, arrays.get("feature_names", range(width))))
    return Columns(IMPORTED, names, {"features": names}, ())


def _takes(file: Path, arrays: Mapping[str, Any], classes: dict[str, int], fps: float) -> Iterator[Take]:
    values = arrays["uv" if "uv" in arrays else "features"]
    values, offsets, action = values.reshape(len(values), -1), arrays["offsets"].astype(np.intp), arrays["action"]
    lengths = np.diff(offsets)
    if values.shape[1] != len(_columns(arrays).names):
        raise ValueError("it must have a name for each value of a frame")
    if offsets[0] != 0 or offsets[-1] != len(values) or (lengths <= 0).any():
        raise ValueError(f"offsets must rise from 0 to its {len(values)} frames")
    if len(action) not in (len(lengths), len(values)) or len(arrays.get("subject", lengths)) != len(lengths):
        raise ValueError("action must have an entry for each sequence or each frame, and subject for each sequence")
    found, labels = np.unique(action, return_inverse=True)
    if "action_names" in arrays and found[0] < 0:
        raise ValueError("action holds a negative number")
    names = arrays["action_names"][found] if "action_names" in arrays else found
    labels = np.array([classes.setdefault(str(name), len(classes)) for name in names])[labels]
    labels = labels if len(labels) == len(values) else np.repeat(labels, lengths)
    if "fps" not in arrays:
        log.warning("The arrays give no fps, and are taken to be at %g (--fps).", fps)
    if not (fps := float(arrays.get("fps", fps))) > 0:
        raise ValueError("fps must be above 0")
    for at, frames in enumerate(map(slice, offsets, offsets[1:])):
        subject = str(arrays["subject"][at]) if "subject" in arrays else ""
        yield Take(f"{file.name}[{at}]", subject, np.arange(lengths[at]) / fps, values[frames], labels[frames])
