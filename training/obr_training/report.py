"""A fit's report."""

from collections.abc import Sequence
from pathlib import Path

from obr_ros.core.manifest import Manifest
from obr_ros.report.page import write_page

TEMPLATE = Path(__file__).with_name("templates") / "fit.html"


def write_report(path: Path, manifest: Manifest, notes: Sequence[str]) -> None:
    write_page(path, TEMPLATE, manifest=manifest, metrics=manifest.metrics, notes=notes)
