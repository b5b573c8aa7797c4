"""report.html: what happened in one recording."""

from base64 import b64encode
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from obr_ros.core.types import DRIVER
from obr_ros.io.results import Results
from obr_ros.report.page import write_page
from obr_ros.report.timeline import ScoreBins, draw_timeline


def write_report(folder: Path, pictures: Mapping[int, bytes] = {}) -> None:
    """`pictures` are JPEGs, by the alert's row in alerts.csv, counted from 0 below the header."""
    results = Results(folder)
    seats = sorted(results.seats, key=lambda seat: (seat != DRIVER, seat))
    bins = {seat: ScoreBins(results.duration_s, results.classes) for seat in seats}
    faults, driver_frames = Counter[str](), 0
    for tables in results.chunks():
        faults.update(filter(None, tables[DRIVER].fault))
        driver_frames += int(np.sum(~np.isnan(tables[DRIVER].scores).all(axis=1)))
        for seat, table in tables.items():
            bins[seat].add(table.time_s, table.scores)
    write_page(
        folder / "report.html",
        "analysis.html",
        results=results,
        name=Path(results.source).name,
        driver_share=driver_frames / max(results.frames, 1),
        faults=faults.most_common(10),
        timelines=[
            draw_timeline(seat, bins[seat], (row for row in results.alerts if row.seat == seat)) for seat in seats
        ],
        pictures=((results.alerts[row], b64encode(pictures[row]).decode()) for row in sorted(pictures)),
        picture_count=len(pictures),
    )
