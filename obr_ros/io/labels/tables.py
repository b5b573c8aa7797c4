"""Labels in a sheet: events (ours, Drive&Act's), a label a frame, and BORIS's two exports."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median_low

from obr_ros.core.errors import ObrError
from obr_ros.io.labels.names import key
from obr_ros.io.labels.sheet import Row, Sheet, heading, parse_time, read_sheet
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
EXPECTED = "the columns clip, label, start_s and end_s, or clip, frame and label"
NO_SUBJECT = "No focal subject"  # BORIS's word for it


def read_table(path: Path) -> list[Mark]:
    sheet = read_sheet(path, ROLES, _is_header, EXPECTED)
    if "status" in sheet.roles and "behavioral_category" in sheet.headings:
        return _boris(path, sheet)
    if unit := _span_unit(sheet.roles):
        # Drive&Act has a class for sitting still, and leaves out the time that nobody labelled.
        whole = "chunk_id" not in sheet.headings
        return [_mark(row, *_times(row, unit), in_frames=unit == "frame", gaps_are_normal=whole) for row in sheet.rows]
    return list(_by_frame(sheet))


def _is_header(roles: Collection[str]) -> bool:
    return "label" in roles and bool(_span_unit(roles) or "time_s" in roles or "frame" in roles)


def _span_unit(roles: Collection[str]) -> str:
    return next((unit for unit in UNITS if f"start_{unit}" in roles and f"end_{unit}" in roles), "")


def _times(row: Row, unit: str) -> tuple[float, float]:
    return row.number(f"start_{unit}") * UNITS[unit], row.number(f"end_{unit}") * UNITS[unit]


def _mark(row: Row, start: float, end: float, *, in_frames: bool = False, gaps_are_normal: bool = True) -> Mark:
    source = Source(row.text("clip") if "clip" in row.cells else "", in_frames, gaps_are_normal)
    columns = {**row.extra, **{role: row.cells[role] for role in ("subject", "status") if row.cells.get(role)}}
    seat = row.text("seat") if "seat" in row.cells else ""
    return Mark(row.where, source, (row.text("label"),), start, end, seat, columns=columns)


def _by_frame(sheet: Sheet) -> Iterator[Mark]:
    """A row holds until the next, unless that is further off than the sheet's usual step."""
    role = "time_s" if "time_s" in sheet.roles else "frame"
    tracks: dict[tuple[Source, str], list[Mark]] = defaultdict(list)
    for row in sheet.rows:
        mark = _mark(row, row.number(role), 0.0, in_frames=role == "frame", gaps_are_normal=False)
        tracks[mark.source, mark.seat].append(mark)
    for marks in tracks.values():
        starts = sorted({mark.start for mark in marks})
        step = median_low([later - start for start, later in pairwise(starts)] or [role == "frame"])
        ends = {start: later for start, later in pairwise(starts) if later - start < 1.9 * step}
        run = None
        keys = {names: key(names[0]) for names in {mark.names for mark in marks}}
        for mark in sorted(marks, key=lambda mark: (keys[mark.names], mark.start)):
            end = ends.get(mark.start, mark.start + step)
            if run and (keys[run.names], run.columns) == (keys[mark.names], mark.columns) and mark.start <= run.end:
                run = replace(run, end=end, where=mark.where)
                continue
            if run:
                yield run
            run = replace(mark, end=end)
        assert run
        yield run


def _boris(path: Path, sheet: Sheet) -> list[Mark]:
    """The aggregated export has a row an event. The tabular one has a row for each START and STOP."""
    above = {heading(line[0]): line[1] for line in sheet.preamble if len(line) > 1 and line[0] and line[1]}
    offset_s = parse_time(above.pop("time_offset_s", "0"), f"{path}, its time offset")
    marks, started = [], dict[tuple[str, tuple[str, ...]], Mark]()
    for row in sheet.rows:
        start_s, end_s = _times(row, "s") if _span_unit(sheet.roles) else (row.number("time_s"),) * 2
        mark = _mark(row, start_s - offset_s, end_s - offset_s)
        modifiers = [cell for name, cell in row.extra.items() if name.startswith("modifier") and cell != "None"]
        person = row.cells.get("subject", "").replace(NO_SUBJECT, "")
        names = (" ".join([*mark.names, *modifiers]), *mark.names)
        mark = replace(mark, names=names, person=person, columns=above | dict(row.extra))
        status, event = row.cells["status"].upper(), (person, names)
        if status == "START" and event not in started:
            started[event] = mark
        elif status == "STOP" and event in started:
            marks.append(replace(started.pop(event), end=mark.end))
        elif status in ("STATE", "POINT"):
            marks.append(mark)
        else:
            raise ObrError(f"{row.where}: '{status}' of '{names[0]}' is out of turn. Each START needs one STOP.")
    for mark in started.values():
        raise ObrError(f"{mark.where}: '{mark.names[0]}' has a START and no STOP.")
    return _with_playlists(marks)


def _with_playlists(marks: list[Mark]) -> list[Mark]:
    videos: dict[str, dict[str, None]] = defaultdict(dict)
    for mark in sorted(marks, key=lambda mark: mark.start):
        videos[mark.columns.get("observation_id", "")][mark.source.name] = None

    def placed(mark: Mark) -> Mark:
        if len(playlist := tuple(videos[mark.columns.get("observation_id", "")])) == 1:
            return mark
        total = mark.columns.get("total_length") or mark.columns.get("total_duration", "0")
        return replace(mark, source=replace(mark.source, playlist=playlist, playlist_s=parse_time(total, mark.where)))

    return [placed(mark) for mark in marks]
