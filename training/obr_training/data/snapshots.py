"""A recording's pictures as files, at the frame model's rate, so that training can read them in any order."""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from obr_ros.analysis.cache_key import cache_key
from obr_ros.core.sampling import Times
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import TOLERANCE_S, Every
from obr_ros.core.upright import upright
from obr_ros.io.codec import BadImageError
from obr_ros.io.files import written_whole
from obr_ros.io.picture import to_jpeg
from obr_ros.io.recording import Recording
from obr_ros.report.overlay import shrunk

log = logging.getLogger(__name__)
MOST_ROWS, QUALITY = 720, 92


@dataclass(frozen=True)
class Snapshots:
    files: list[Path]  # each is named after its time

    def at(self, time_s: Times) -> dict[int, Path]:
        """By the frame, of those at these times."""
        own_s = np.array([float(file.stem) for file in self.files])
        frames = np.searchsorted(time_s, own_s - TOLERANCE_S).clip(max=len(time_s) - 1)
        return {int(frames[at]): self.files[at] for at in np.flatnonzero(abs(time_s[frames] - own_s) < TOLERANCE_S)}


def snapshots(recording: Recording, settings: Settings, cache: Path) -> Snapshots:
    folder = cache / "pictures" / cache_key(recording, settings, cache)
    if not (complete := folder / "complete").exists():
        folder.mkdir(parents=True, exist_ok=True)
        due = Every(1 / settings.model_hz)
        for picture in recording.pictures():
            if due.due(picture.time_s) and not (file := folder / f"{picture.time_s:.6f}.jpg").exists():
                try:
                    with written_whole(file) as draft:
                        image = shrunk(upright(picture.load(), settings.picture), MOST_ROWS)
                        draft.write_bytes(to_jpeg(image, QUALITY))
                except BadImageError as error:
                    log.warning("%s: pictures are left out: %s", recording.path, error)
        complete.touch()
    files = folder.glob("[!.]*.jpg")  # a hidden one is the draft of a worker that is busy, or was killed
    return Snapshots(sorted(files, key=lambda file: float(file.stem)))
