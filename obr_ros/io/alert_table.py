"""alerts.csv: one row an alert, in seconds from the recording's start."""

import csv
from collections.abc import Iterable
from pathlib import Path

from obr_ros.core.types import Alert

COLUMNS = ("seat", "kind", "behavior", "severity", "onset_s", "raised_s", "ended_s", "confidence")


def write_alerts(path: Path, messages: Iterable[Alert], start_s: float = 0.0) -> None:
    last_of_each = {alert.id: alert for alert in messages}
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(COLUMNS)
        for alert in last_of_each.values():
            assert alert.ended_s is not None
            times = (f"{time_s - start_s:.3f}" for time_s in (alert.onset_s, alert.raised_s, alert.ended_s))
            severity = alert.severity.name.lower()
            table.writerow([alert.seat, alert.kind, alert.behavior, severity, *times, f"{alert.confidence:.3f}"])
