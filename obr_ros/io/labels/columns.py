"""What the columns of a label sheet may be called, and one row of them as a mark."""

from collections.abc import Collection

from obr_ros.io.labels.sheet import Row
from obr_ros.io.labels.types import Mark, Source

SECONDS = ("", "_s", "_sec", "_seconds", "_time", "_time_s")
CLIP = ("clip", "video", "file", "filename", "file_name", "recording", "file_id")
ROLES = {
    "clip": (*CLIP, "media_file", "media_file_path", "media_file_name"),
    "seat": ("seat",),
    "subject": ("subject", "participant", "participant_id", "person"),
    "label": ("label", "class", "behavior", "behaviour", "activity"),
    "start_s": [word + unit for word in ("start", "begin", "onset") for unit in SECONDS],
    "end_s": [word + unit for word in ("end", "stop") for unit in SECONDS],
    "start_ms": ("start_ms",),
    "end_ms": ("end_ms", "stop_ms"),
    "start_frame": ("start_frame", "frame_start"),
    "end_frame": ("end_frame", "frame_end"),
    "time_s": ("time", "time_s", "timestamp"),
    "frame": ("frame", "frame_id", "frame_index", "frame_number"),
    "status": ("status", "behavior_type"),
}
UNITS = {"s": 1.0, "ms": 1e-3, "frame": 1.0}


def span_unit(roles: Collection[str]) -> str:
    return next((unit for unit in UNITS if f"start_{unit}" in roles and f"end_{unit}" in roles), "")


def row_times(row: Row, unit: str) -> tuple[float, float]:
    return row.number(f"start_{unit}") * UNITS[unit], row.number(f"end_{unit}") * UNITS[unit]


def row_mark(row: Row, start: float, end: float, *, in_frames: bool = False, gaps_are_normal: bool = True) -> Mark:
    source = Source(row.text("clip") if "clip" in row.cells else "", in_frames, gaps_are_normal)
    columns = {**row.extra, **{role: row.cells[role] for role in ("subject", "status") if row.cells.get(role)}}
    seat = row.text("seat") if "seat" in row.cells else ""
    return Mark(row.where, source, (row.text("label"),), start, end, seat, columns=columns)
