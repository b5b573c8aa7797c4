"""An input's results folder: written whole or not at all, and never at the cost of any other file."""

import fcntl
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.io.results import RUN

TOPICS, VIDEO = "topics.mcap", "annotated.mp4"


def is_result(path: Path) -> bool:
    """Whether a file that looks like a recording is one that we wrote."""
    return path.name in (TOPICS, VIDEO) and path.with_name(RUN).is_file()


@contextmanager
def staged(folder: Path, source: Path) -> Iterator[Path]:
    """A hidden folder to write to. Its files move into `folder` if all goes well."""
    _check_owner(folder, source)
    stage = folder.with_name(f".{folder.name}.partial")
    with _locked(stage):
        try:
            for left in stage.iterdir():  # by a run that was killed
                left.unlink()
            yield stage
            _publish(stage, folder)
        finally:
            shutil.rmtree(stage, ignore_errors=True)


def _check_owner(folder: Path, source: Path) -> None:
    if folder.resolve() == source.resolve() or (is_result(source) and source.resolve().parent == folder.resolve()):
        raise ObrError(f"{source}: its results would be written over it. Choose another --out.")
    with suppress(OSError, KeyError, TypeError, ValueError):
        owner = Path(json.loads((folder / RUN).read_bytes())["source"])
        if not owner.samefile(source):  # one that is gone has been moved, and may well be this one
            raise ObrError(f"{source}: {folder} holds the results of {owner}. Rename one, or choose another --out.")


@contextmanager
def _locked(stage: Path) -> Iterator[None]:
    stage.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(stage, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise ObrError(f"Another 'obr analyze' is writing to {stage}. Wait, or choose another --out.") from None
        yield
    finally:
        os.close(descriptor)


def _publish(stage: Path, folder: Path) -> None:
    """run.json marks whole results, so it goes first and comes last."""
    folder.mkdir(exist_ok=True)
    taken = [path for file in stage.iterdir() if (path := folder / file.name).exists()]
    if taken and not (folder / RUN).exists():
        raise ObrError(f"{min(taken)} is not a result of ours, and would be overwritten. Move it, or change --out.")
    if is_result(folder / VIDEO):
        (folder / VIDEO).unlink(missing_ok=True)  # it shows the alerts of the run before
    (folder / RUN).unlink(missing_ok=True)
    for file in sorted(stage.iterdir(), key=lambda file: file.name == RUN):
        file.replace(folder / file.name)
