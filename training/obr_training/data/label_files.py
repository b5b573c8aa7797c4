"""A folder's label sheet, and what may lie beside it: the user's own classes, and the mounting."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from obr_ros.core.behaviors import BEHAVIORS
from obr_ros.core.errors import ObrError
from obr_ros.io.files import written_whole
from obr_ros.io.labels import UNSURE
from obr_training.data.reading import Reading

LABELS, CLASSES, MOUNTING = "labels.csv", "classes.txt", "mounting.yaml"
LABEL_FILES = (LABELS, "events.csv")

Row = Mapping[str, str]


def label_files(path: Path, reading: Reading) -> Sequence[Path]:
    files = reading.labels or [path / name for name in LABEL_FILES if (path / name).is_file()][:1]
    if not files:
        raise ObrError(f"{path} has no {' or '.join(LABEL_FILES)}. Name the label files with --labels.")
    return files


def own_classes(folder: Path) -> list[str]:
    """Those beyond the 17 that the labels in this folder may use."""
    lines = (folder / CLASSES).read_text("utf-8-sig", "replace").splitlines() if (folder / CLASSES).is_file() else []
    return list(filter(None, map(str.strip, lines)))


def mounting_files(data: Path) -> list[Path]:
    """The parameter file of an enrolment, which is named by its folder or its labels. Other data has none."""
    file = (data.parent if data.name == LABELS else data) / MOUNTING
    return [file] if file.is_file() else []


def write_labels(folder: Path, rows: Sequence[Row], classes: Iterable[str]) -> None:
    if own := [name for name in dict.fromkeys([*own_classes(folder), *classes]) if name not in (*BEHAVIORS, UNSURE)]:
        replace_text(folder / CLASSES, "".join(f"{name}\n" for name in own))
    table = csv.DictWriter(text := io.StringIO(), list({name: None for row in rows for name in row}))
    table.writeheader()
    table.writerows(rows)
    replace_text(folder / LABELS, text.getvalue())


def replace_text(path: Path, text: str) -> None:
    with written_whole(path) as draft:
        draft.write_bytes(text.encode())
