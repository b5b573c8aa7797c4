"""report.html: what happened in one recording."""

from collections.abc import Mapping
from html import escape
from pathlib import Path

from obr_ros.io.results import Results


def write_report(folder: Path, pictures: Mapping[int, bytes] = {}) -> None:
    """`pictures` are JPEGs, by the alert's row in alerts.csv, counted from 0 below the header."""
    results = Results(folder)
    items = "".join(f"<li>{escape(row.kind)} at {row.raised_s} s" for row in results.alerts)
    (folder / "report.html").write_text(f"<!doctype html><h1>{escape(results.source)}</h1><ul>{items}</ul>", "utf-8")
