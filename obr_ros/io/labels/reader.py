"""One way in for every form of label file."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

from obr_ros.core.behaviors import BEHAVIORS
from obr_ros.core.errors import ObrError
from obr_ros.core.types import DRIVER
from obr_ros.io.labels.columns import ROLES
from obr_ros.io.labels.dmd import read_dmd
from obr_ros.io.labels.elan import read_elan
from obr_ros.io.labels.names import IGNORE, Names, key
from obr_ros.io.labels.sheet import read_sheet
from obr_ros.io.labels.tables import read_table
from obr_ros.io.labels.types import SEATS, Clip, Mark, Source, Span

READERS = {".json": read_dmd, ".eaf": read_elan}
LISTED_NAMES = 40


def read_labels(path: Path, classes: Sequence[str] = BEHAVIORS, mapping: Path | None = None) -> list[Clip]:
    """`mapping` is the user's file of their names for classes and seats."""
    marks = READERS.get(path.suffix.lower(), read_table)(path)
    if not marks:
        raise ObrError(f"{path} has no labels.")
    names = Names(classes, mapping)
    labels = _labels(marks, names)
    kept: dict[Source, list[Mark]] = {mark.source: [] for mark in marks}
    for mark in marks:
        if not math.isfinite(mark.start + mark.end):
            raise ObrError(f"{mark.where}: its start or end is not a number.")
        if mark.end < mark.start:
            raise ObrError(f"{mark.where}: it ends at {mark.end:g}, before its start at {mark.start:g}.")
        if labels[mark.names] != IGNORE:
            kept[mark.source].append(mark)
    return [Clip(path, source, tuple(_spans(marks, labels, names))) for source, marks in kept.items()]


def read_clip_columns(path: Path) -> dict[str, dict[str, str]]:
    """A sheet with a row for each clip, such as who is in it: the other columns, by the clip's name."""
    roles = {role: ROLES[role] for role in ("clip", "subject")}
    clips: dict[str, dict[str, str]] = {}
    for row in read_sheet(path, roles, lambda found: "clip" in found, "a clip column, and any others").rows:
        columns = {**row.extra, **{role: cell for role, cell in row.cells.items() if cell and role != "clip"}}
        if clips.setdefault(row.text("clip"), columns) != columns:
            raise ObrError(f"{row.where}: '{row.text('clip')}' has a row already. Keep one.")
    return clips


def _labels(marks: list[Mark], names: Names) -> dict[tuple[str, ...], str]:
    labels = {each: label for each in {mark.names: None for mark in marks} if (label := names.label(each))}
    if unknown := [mark for mark in marks if mark.names not in labels]:
        mark, *_ = unknown
        others = list(dict.fromkeys(each.names[0] for each in unknown))[1:]
        also = f" Also unknown: {', '.join(others[:LISTED_NAMES])}{', …' * (len(others) > LISTED_NAMES)}."
        raise ObrError(
            f"{mark.where}: there is no class '{mark.names[0]}'. {names.hint(mark.names[-1])} "
            f"Or give it a class, 'unsure' or 'ignore' in a --map file.{also * bool(others)}"
        )
    return labels


def _spans(marks: list[Mark], labels: dict[tuple[str, ...], str], names: Names) -> Iterator[Span]:
    """Somebody whose seat is not given is the driver, unless that could be somebody else."""
    drivers: dict[str, None] = {}
    guessed = None
    for mark in marks:
        seat = names.seat(mark.seat or mark.person) or mark.seat or (mark.person if key(mark.person) in SEATS else "")
        if mark.person and not seat:
            guessed = guessed or mark
        seat = key(seat) if key(seat) in (*SEATS, IGNORE) else seat or DRIVER
        if mark.person and seat == DRIVER:
            drivers[mark.person] = None
        if guessed and len(drivers) > 1:
            raise ObrError(
                f"{guessed.where}: the labels are of several people ({', '.join(drivers)}), and do not say who drives. "
                "Give each a seat, or 'ignore', in a --map file."
            )
        subject = {"subject": mark.person} if mark.person and key(mark.person) not in SEATS else {}
        if seat != IGNORE:
            yield Span(seat, labels[mark.names], mark.start, mark.end, mark.where, {**mark.columns, **subject})
