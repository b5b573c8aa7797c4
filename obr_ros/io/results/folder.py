"""A folder of results, written and read back."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import GAP_S
from obr_ros.core.types import Alert, Features, Scores
from obr_ros.io.results.alerts import read_alerts, write_alerts
from obr_ros.io.results.frames import FramesWriter, read_frames
from obr_ros.io.results.table import SeatTable

VERSION = 1
RUN, FRAMES, ALERTS = "run.json", "frames.csv", "alerts.csv"


class ResultsWriter:
    """run.json is written last, and only if nothing went wrong, so it marks results that are whole."""

    def __init__(self, folder: Path, settings: Settings, source: str) -> None:
        self._folder, self._settings, self._source = folder, settings, source
        self.notes: list[str] = []  # for the reader of the report, such as what a damaged input lost
        self._alerts: list[Alert] = []
        self._count = 0
        self._start_s = self._last_s = self._duration_s = 0.0

    def __enter__(self) -> "ResultsWriter":
        self._folder.mkdir(parents=True, exist_ok=True)
        for name in (RUN, ALERTS):
            (self._folder / name).unlink(missing_ok=True)
        self._frames = FramesWriter(self._folder / FRAMES)
        return self

    def add(self, features: Features | None, scores: Scores | None, alerts: Iterable[Alert]) -> None:
        """A late frame has no scores, and leaves no row."""
        self.add_alerts(alerts)
        if not scores:
            return
        if not self._count:
            self._start_s = scores.time_s
        time_s = float(scores.time_s - self._start_s)
        step_s, self._last_s = time_s - self._last_s, time_s
        self._duration_s = max(self._duration_s, time_s + step_s * (0 < step_s <= GAP_S))
        self._count += 1
        self._frames.add(time_s, features, scores)

    def add_alerts(self, alerts: Iterable[Alert]) -> None:
        self._alerts += alerts

    def __exit__(self, error_type: object, *_: object) -> None:
        self._frames.close()
        if error_type:
            return
        write_alerts(self._folder / ALERTS, self._alerts, self._start_s)
        run = {"format_version": VERSION, "source": self._source, "start_s": self._start_s}
        run |= {"duration_s": round(self._duration_s, 6), "frames": self._count, "notes": self.notes}
        run |= {"classes": list(self._frames.classes), "seats": sorted(self._frames.seats)}
        run |= {"settings": self._settings.changes}
        (self._folder / RUN).write_text(json.dumps(run, indent=2) + "\n", encoding="utf-8")


class Results:
    """Reads what ResultsWriter wrote."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        path = folder / RUN
        try:
            run = json.loads(path.read_bytes())
            if run["format_version"] != VERSION:
                raise ObrError(f"it has format {run['format_version']}, and this version reads format {VERSION}.")
            self.source: str = run["source"]
            self.duration_s: float = run["duration_s"]
            self.frames: int = run["frames"]
            self.notes: list[str] = run["notes"]
            self.classes: list[str] = run["classes"]
            self.seats: list[str] = run["seats"]  # the driver's, and any other that was ever occupied
            self.settings = Settings().with_changes(run["settings"])
        except (ObrError, FileNotFoundError, KeyError, TypeError, ValueError) as error:
            raise ObrError(f"{path} cannot be read: {str(error).rstrip('.')}. Run 'obr analyze' again.") from None
        self.alerts = read_alerts(folder / ALERTS)

    def table(self, seat: str, features: Sequence[str] = ()) -> SeatTable:
        """All of a seat's frames, with only those features."""
        return SeatTable.joined([chunk[seat] for chunk in read_frames(self.folder / FRAMES, [seat], features)])

    def chunks(self) -> Iterator[dict[str, SeatTable]]:
        """Every seat's frames, in flat memory."""
        return read_frames(self.folder / FRAMES, self.seats)
