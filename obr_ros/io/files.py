"""Reading files that others made, and writing ours whole or not at all."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MB


def read_up_to(path: Path, most_bytes: int) -> bytes:
    """A file's content. The limit also holds for a pipe or a device, which have no size."""
    with path.open("rb") as file:
        if path.stat().st_size > most_bytes or len(content := file.read(most_bytes + 1)) > most_bytes:
            raise ObrError(f"{path} is larger than {most_bytes // MB} MB, the limit for such a file.")
    return content


def inside(folder: Path, name: str) -> Path:
    """A file of a bundle or a bag, which neither its name nor a link may take elsewhere."""
    path = folder / name
    if "\0" in name or Path(os.path.realpath(path)).parent != folder.resolve():
        raise ObrError(
            f"{folder}: {name!r} leads out of the bundle or bag. Put the file itself there, and no link to it."
        )
    return path


def fingerprint(path: Path) -> tuple[Path, int, int, int]:
    """Changes whenever the file is touched."""
    stat = path.stat()
    return path.resolve(), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def is_input(output: Path, inputs: Iterable[Path | str | None]) -> bool:
    paths = (Path(each).expanduser() for each in inputs if each)
    return output.exists() and any(path.exists() and output.samefile(path) for path in paths)


@contextmanager
def written_whole(path: Path) -> Iterator[Path]:
    """A draft to write to. It takes the place of `path` once it is on the disk, and is removed if anything fails."""
    if path.exists() and not path.is_file():  # such as /dev/null, which must not be replaced
        raise ObrError(f"{path} is there already, and is no plain file. Choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}{path.suffix}")
    try:
        yield draft
        with draft.open("rb") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
