"""The drafts as a label sheet, and as a contact sheet to check it against."""

import base64
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from obr_ros.core import layout
from obr_ros.core.behaviors import FACIAL
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.types import DRIVER, Floats, Image
from obr_ros.io.cells import to_cell
from obr_ros.io.labels import UNSURE
from obr_ros.io.picture import to_jpeg
from obr_ros.io.recording import Recording
from obr_ros.perception.view import can_cut, cut_out, region
from obr_ros.report.overlay import shrunk
from obr_ros.report.page import write_page
from obr_training.data.label_files import LABEL_FILES, write_labels
from obr_training.teach.drafts import Draft, drafts
from obr_training.teach.watch import Watched, pictures_of

TEMPLATE = Path(__file__).parents[1] / "templates" / "review.html"
PAGE, MODEL_LABELLED = "review.html", "model-labelled"
SHOTS = (0.1, 0.37, 0.63, 0.9)  # how far through a draft its pictures are
SIDE_PX, QUALITY, FACE_HEADS = 224, 70, 1.2


@dataclass(frozen=True)
class Entry:
    clip: str
    draft: Draft
    pictures: list[tuple[float, str]]  # the time of each, and its JPEG in base64


def check_unused(folder: Path) -> None:
    """Nothing tells a reviewed sheet from a draft, so none is ever replaced."""
    if taken := [name for name in (*LABEL_FILES, PAGE) if (folder / name).exists()]:
        raise ObrError(f"{folder / taken[0]} exists, and may have been reviewed. Choose another --out.")
    folder.mkdir(parents=True, exist_ok=True)


def entries(clip: str, recording: Recording, settings: Settings, watched: Watched) -> Iterator[Entry]:
    shots = {draft: {draft.frames[int(at * len(draft.frames))] for at in SHOTS} for draft in drafts(watched)}
    labels = {frame: draft.label for draft, frames in shots.items() for frame in frames}
    pictures = {
        frame: base64.b64encode(to_jpeg(_thumbnail(image, watched.values[frame], labels[frame]), QUALITY)).decode()
        for frame, image in pictures_of(recording, settings, watched.time_s, labels)
    }
    time_s = watched.time_s - watched.time_s[0]
    for draft, frames in shots.items():
        yield Entry(clip, draft, [(time_s[frame], pictures[frame]) for frame in sorted(frames & pictures.keys())])


def write_review(folder: Path, found: Sequence[Entry], seat: str, classes: Sequence[str], notes: Sequence[str]) -> None:
    """Both have the least certain first, and last what could not be seen."""
    ordered = sorted(found, key=lambda entry: np.nan_to_num(entry.draft.certainty, nan=math.inf))
    rows = [_row(entry.clip, seat, entry.draft) for entry in ordered]
    if seat != DRIVER:  # or whoever drives would count as normal
        ends_s = {entry.clip: entry.draft.end_s for entry in found}
        rows += [_row(clip, DRIVER, Draft(UNSURE, range(0), 0, end_s, math.nan, "")) for clip, end_s in ends_s.items()]
    check_unused(folder)
    write_labels(folder, [{"draft": str(number), **row} for number, row in enumerate(rows, 1)], classes)
    write_page(folder / PAGE, TEMPLATE, entries=ordered, seat=seat, classes=classes, notes=notes)


def _row(clip: str, seat: str, draft: Draft) -> dict[str, str]:
    return {
        "clip": clip if to_cell(clip) == clip else f"./{clip}",  # the same path, and no formula
        "subject": "",
        "seat": seat,
        "label": to_cell(draft.label),
        "start_s": f"{draft.start_s:.2f}",
        "end_s": f"{draft.end_s:.2f}",
        "certainty": "" if math.isnan(draft.certainty) else f"{draft.certainty:.2f}",
        "evidence": draft.evidence,
        "labelled_by": MODEL_LABELLED,
    }


def _thumbnail(image: Image, values: Floats, label: str) -> Image:
    if not can_cut("seat", values):
        return shrunk(image, SIDE_PX)
    seen, now = region("seat", values, image), layout.unpack(values)
    if label in FACIAL and not math.isnan(now["nose_x"]):
        half = FACE_HEADS * now["head_size"]
        seen = len(image) * np.array([[half, 0, now["nose_x"]], [0, half, now["nose_y"]]], np.float32)
    return cut_out(image, seen, SIDE_PX)
