"""From the paths on the command line to recordings, and the folders for their results."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from obr_ros.analysis.output import VIDEO, is_result
from obr_ros.core.errors import ObrError
from obr_ros.io.bag.files import BAG_FILE, bag_files

VIDEO_SUFFIXES = (
    *(".3gp", ".asf", ".avi", ".flv", ".h264", ".h265", ".hevc", ".m2ts", ".m4v", ".mjpeg", ".mjpg", ".mkv", ".mov"),
    *(".mp4", ".mpeg", ".mpg", ".mts", ".ogv", ".ts", ".webm", ".wmv"),
)


@dataclass(frozen=True)
class Input:
    path: Path
    folder: Path  # for its results


def find_inputs(paths: Iterable[Path], out: Path) -> list[Input]:
    """A path that is no recording stays in the list, to fail in its turn."""
    inputs: dict[Path, Input] = {}
    for path in paths:
        inside = list(_search(path, out.resolve(), ())) if path.is_dir() else []
        for each in inside or [path]:
            parent = Path() if each == path else each.parent.relative_to(path)
            folder = out / parent / _name(each)
            first = inputs.setdefault(folder, Input(each, folder))
            if first.path.resolve() != each.resolve():
                raise ObrError(f"{first.path} and {each} would share {folder}. Rename one.")
    return list(inputs.values())


def _search(folder: Path, out: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    try:
        is_bag, paths = bool(bag_files(folder)), sorted(folder.iterdir())
    except OSError:
        is_bag, paths = True, []
    if is_bag:
        yield folder
    above = (*above, folder.resolve())
    for path in paths:
        # An earlier run's topics.mcap is a bag like any other, but its video has the overlay drawn on it.
        if path.name.startswith(".") or (is_result(path) and (path.name == VIDEO or above[-1].is_relative_to(out))):
            continue
        if path.is_dir():
            yield from () if path.resolve() in above else _search(path, out, above)
        elif path.suffix.lower() in VIDEO_SUFFIXES or (not is_bag and BAG_FILE.fullmatch(path.name)):
            yield path


def _name(path: Path) -> str:
    if path.is_dir():
        return path.resolve().name if path.name in ("", "..") else path.name
    return match["stem"] if (match := BAG_FILE.fullmatch(path.name)) else path.stem
