"""evaluation.html: how good the monitor is."""

from collections.abc import Sequence
from pathlib import Path

from obr_ros.report import tables
from obr_ros.report.page import write_page
from obr_ros.report.sweep_plot import draw_sweep
from obr_ros.report.timeline import Timeline

MOST_TIMELINES, MOST_ERRORS = 40, 200


def write_evaluation(path: Path, metrics: tables.Tree, timelines: Sequence[Timeline]) -> None:
    write_page(
        path,
        "evaluation.html",
        metrics=metrics,
        tables=tables,
        plots=[draw_sweep(metrics, kind) for kind, sweep in metrics["sweep"].items() if sweep["current"]["events"]],
        errors=metrics["errors"][:MOST_ERRORS],
        timelines=timelines[:MOST_TIMELINES],
        timeline_count=len(timelines),
    )
