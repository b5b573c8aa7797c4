"""Calibration files."""

from collections.abc import Mapping
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.layout import Values
from obr_ros.core.limits import MOST_SETTINGS_BYTES
from obr_ros.core.saved_calibration import format_normals, parse_normals
from obr_ros.io.files import read_up_to, written_whole


def read_calibration(path: Path) -> str:
    """The value for the setting calibration.normal: empty if nothing has been saved yet."""
    if not path.exists():
        return ""
    text = read_up_to(path, MOST_SETTINGS_BYTES)
    try:
        return format_normals(parse_normals(text))
    except ObrError as error:
        raise ObrError(f"{path}: {error}") from None


def write_calibration(path: Path, normals: Mapping[str, Values]) -> list[str]:
    """Whole or not at all, since power goes with the ignition. Seats that are empty today keep what they had."""
    if not normals:
        raise ObrError("Nobody is learned yet: that takes 10 s of watching the road.")
    text = format_normals({**parse_normals(read_calibration(path)), **normals}, indent=1)
    with written_whole(path) as draft:
        draft.write_text(text, "utf-8")
    return list(normals)
