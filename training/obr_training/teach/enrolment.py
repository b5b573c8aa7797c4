"""The folder that `obr-train enroll` fills: a clip for each take, their labels, own classes and the mounting."""

import os
from datetime import date
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.types import DRIVER
from obr_ros.io.files import written_whole
from obr_ros.io.labels import UNSURE
from obr_ros.io.labels.columns import ROLES
from obr_ros.io.labels.sheet import read_sheet
from obr_ros.io.params import load_settings, write_params
from obr_training.data.label_files import LABELS, MOUNTING, Row, mounting_files, replace_text, write_labels

COLUMNS = ("clip", "subject", "seat", "label", "start_s", "end_s")


class Enrolment:
    """Each take is on the disk, whole, before the next begins."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self.folder, self._mounting = folder, _mounting(settings)
        self.draft = folder / f".take{os.getpid()}.mp4"
        saved = mounting_files(folder)
        if not saved and (folder / LABELS).exists():
            raise ObrError(f"{folder} holds labels that are not an enrolment's. Choose another --out.")
        if saved and (earlier := _mounting(load_settings(*saved))) != self._mounting:
            raise ObrError(
                f"{folder} was recorded with the mounting {earlier or 'at its defaults'}, and this is "
                f"{self._mounting or 'the default'}. A bundle knows one mounting, so choose another --out."
            )
        folder.mkdir(parents=True, exist_ok=True)

    def subjects(self) -> list[str]:
        return sorted({row["subject"] for row in self._rows()})

    def latest_takes(self, subject: str, seat: str) -> dict[str, str]:
        """The clip of each behaviour."""
        own = (row for row in self._rows() if (row["subject"], row["seat"]) == (subject, seat))
        return {row["label"]: row["clip"] for row in own if row["label"] != UNSURE}

    def keep(self, subject: str, seat: str, label: str, start_s: float, end_s: float, replace: bool) -> None:
        """Makes a take of the draft, which shows the behaviour from `start_s` to its end."""
        replaced = self.latest_takes(subject, seat).get(label) if replace else None
        (own := self.folder / subject).mkdir(exist_ok=True)
        numbers = (file.name.partition("_")[0] for file in own.iterdir())
        clip = f"{subject}/{1 + max(map(int, filter(str.isdecimal, numbers)), default=0):04d}_{label}.mp4"
        spans = [(subject, seat, UNSURE, 0.0, start_s), (subject, seat, label, start_s, end_s)]
        if seat != DRIVER:  # or whoever drives would count as normal
            spans.append(("", DRIVER, UNSURE, 0.0, end_s))
        rows = [row for row in self._rows() if row["clip"] != replaced]
        for *names, start, end in spans:
            cells = dict(zip(COLUMNS, (clip, *names, f"{start:.2f}", f"{end:.2f}"), strict=True))
            rows.append(cells | {"day": date.today().isoformat()})
        with written_whole(self.folder / clip) as draft:
            self.draft.replace(draft)
        if not mounting_files(self.folder):
            replace_text(self.folder / MOUNTING, write_params(self._mounting))
        write_labels(self.folder, rows, [label])
        if replaced and (self.folder / replaced).parent == own:
            (self.folder / replaced).unlink(missing_ok=True)

    def _rows(self) -> list[Row]:
        """The sheet may have been through a spreadsheet, and gained columns."""
        if not (self.folder / LABELS).exists():
            return []
        roles, expected = {name: ROLES[name] for name in COLUMNS}, f"the columns {', '.join(COLUMNS)}"
        sheet = read_sheet(self.folder / LABELS, roles, lambda found: set(found) == set(COLUMNS), expected)
        return [{**row.cells, **row.extra} for row in sheet.rows]


def _mounting(settings: Settings) -> dict[str, object]:
    changes = {name: value for name, value in settings.changes.items() if name.startswith(("picture.", "seats."))}
    return {name: list(value) if isinstance(value, tuple) else value for name, value in changes.items()}
