"""Calibration files."""

import os
from collections.abc import Mapping
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.layout import Values
from obr_ros.core.saved_calibration import format_normals, parse_normals


def read_calibration(path: Path) -> str:
    """The value for the setting calibration.normal: empty if nothing has been saved yet."""
    try:
        return format_normals(parse_normals(path.read_bytes())) if path.exists() else ""
    except ObrError as error:
        raise ObrError(f"{path}: {error}") from None


def write_calibration(path: Path, normals: Mapping[str, Values]) -> list[str]:
    """Whole or not at all, since power goes with the ignition. Seats that are empty today keep what they had."""
    if not normals:
        raise ObrError("Nobody is learned yet: that takes 10 s of watching the road.")
    text = format_normals({**parse_normals(read_calibration(path)), **normals}, indent=1)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    return list(normals)
