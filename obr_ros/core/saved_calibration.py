"""The text of a saved calibration: JSON, with values by name, so that it outlives a change of the feature layout."""

import json
import math
from collections.abc import Mapping

from obr_ros.core.errors import ObrError
from obr_ros.core.layout import Values

FORMAT_VERSION = 1
LARGEST = 1e4
DIVISORS = ("mouth_width", "head_size", "face_size")


def format_normals(normals: Mapping[str, Values], indent: int | None = None) -> str:
    seats = {seat: {k: v for k, v in normal.items() if math.isfinite(v)} for seat, normal in normals.items()}
    return json.dumps({"format_version": FORMAT_VERSION, "seats": seats}, indent=indent)


def parse_normals(text: str | bytes) -> dict[str, Values]:
    if not text:
        return {}
    try:
        saved = json.loads(text)
        if saved["format_version"] != FORMAT_VERSION:
            raise ObrError(f"this calibration has format {saved['format_version']!r}, which needs a later obr_ros.")
        return {seat: {k: _value(k, v) for k, v in normal.items()} for seat, normal in saved["seats"].items()}
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        raise ObrError("this is not a calibration that obr_ros saved.") from None


def _value(name: str, given: float) -> float:
    value = float(given)
    if not (abs(value) <= LARGEST and (value > 0 or name not in DIVISORS)):
        raise ObrError(f"this calibration's {name} cannot be {value:g}.")
    return value
