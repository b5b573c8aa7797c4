"""BORIS's two exports."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.io.labels.columns import row_mark, row_times, span_unit
from obr_ros.io.labels.sheet import Sheet, heading, parse_time
from obr_ros.io.labels.types import Mark

NO_SUBJECT = "No focal subject"  # BORIS's word for it


def boris_marks(path: Path, sheet: Sheet) -> list[Mark]:
    """The aggregated export has a row an event. The tabular one has a row for each START and STOP."""
    above = {heading(line[0]): line[1] for line in sheet.preamble if len(line) > 1 and line[0] and line[1]}
    offset_s = parse_time(above.pop("time_offset_s", "0"), f"{path}, its time offset")
    marks, started = [], dict[tuple[str, tuple[str, ...]], Mark]()
    for row in sheet.rows:
        start_s, end_s = row_times(row, "s") if span_unit(sheet.roles) else (row.number("time_s"),) * 2
        mark = row_mark(row, start_s - offset_s, end_s - offset_s)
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
