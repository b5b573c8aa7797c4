"""alerts.csv: one row an alert, in seconds from the recording's start."""

import csv
from collections.abc import Iterable
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.types import Alert
from obr_ros.io.cells import from_cell, to_cell


@dataclass(frozen=True)
class AlertRow:
    seat: str
    kind: str
    behavior: str
    severity: str
    onset_s: float
    raised_s: float
    ended_s: float
    confidence: float


COLUMNS = tuple(each.name for each in fields(AlertRow))


def alert_rows(messages: Iterable[Alert], start_s: float = 0.0) -> list[AlertRow]:
    """In the order of raising. Every alert must have ended."""
    rows = []
    for alert in {alert.id: alert for alert in messages}.values():
        assert alert.ended_s is not None
        times = (alert.onset_s, alert.raised_s, alert.ended_s)
        onset_s, raised_s, ended_s = (round(time_s - start_s, 3) for time_s in times)
        severity = alert.severity.name.lower()
        confidence = round(alert.confidence, 3)
        rows.append(AlertRow(alert.seat, alert.kind, alert.behavior, severity, onset_s, raised_s, ended_s, confidence))
    return rows


def write_alerts(path: Path, messages: Iterable[Alert], start_s: float = 0.0) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(COLUMNS)
        for row in alert_rows(messages, start_s):
            table.writerow(to_cell(value) if isinstance(value, str) else f"{value:.3f}" for value in astuple(row))


def read_alerts(path: Path) -> list[AlertRow]:
    with path.open(newline="", encoding="utf-8") as file:
        table = csv.reader(file)
        try:
            if tuple(next(table, ())) != COLUMNS:
                raise ValueError(f"expected the columns {','.join(COLUMNS)}")
            return [_parse(cells) for cells in table]
        except ValueError as error:
            raise ObrError(f"{path}, row {table.line_num}: {error}. Run 'obr analyze' again.") from None


def _parse(cells: list[str]) -> AlertRow:
    seat, kind, behavior, severity = map(from_cell, cells[:4])
    onset_s, raised_s, ended_s, confidence = map(float, cells[4:])
    return AlertRow(seat, kind, behavior, severity, onset_s, raised_s, ended_s, confidence)
