"""Labels in a sheet: events (ours, Drive&Act's or BORIS's), or a label a frame."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import median_low

from obr_ros.io.labels.boris import boris_marks
from obr_ros.io.labels.columns import ROLES, row_mark, row_times, span_unit
from obr_ros.io.labels.names import key
from obr_ros.io.labels.sheet import Sheet, read_sheet
from obr_ros.io.labels.types import Mark, Source

EXPECTED = "the columns clip, label, start_s and end_s, or clip, frame and label"


def read_table(path: Path) -> list[Mark]:
    sheet = read_sheet(path, ROLES, _is_header, EXPECTED)
    if "status" in sheet.roles and "behavioral_category" in sheet.headings:
        return boris_marks(path, sheet)
    if unit := span_unit(sheet.roles):
        # Drive&Act has a class for sitting still, and leaves out the time that nobody labelled.
        whole, in_frames = "chunk_id" not in sheet.headings, unit == "frame"
        return [row_mark(row, *row_times(row, unit), in_frames=in_frames, gaps_are_normal=whole) for row in sheet.rows]
    return list(_by_frame(sheet))


def _is_header(roles: Collection[str]) -> bool:
    return "label" in roles and bool(span_unit(roles) or "time_s" in roles or "frame" in roles)


def _by_frame(sheet: Sheet) -> Iterator[Mark]:
    """A row holds until the next, unless that is further off than the sheet's usual step."""
    role = "time_s" if "time_s" in sheet.roles else "frame"
    tracks: dict[tuple[Source, str], list[Mark]] = defaultdict(list)
    for row in sheet.rows:
        mark = row_mark(row, row.number(role), 0.0, in_frames=role == "frame", gaps_are_normal=False)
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
