"""How a bundle did, in a line and on a page."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from obr_ros.core.manifest import Manifest
from obr_ros.report.page import write_page

TEMPLATE = Path(__file__).with_name("templates") / "fit.html"


def headline(figures: Mapping[str, Any]) -> str:
    counts = f"{figures['frames']} samples, {figures['unknown_frames']} of them unknown"
    return f"accuracy {figures['accuracy']:.3f}, macro-F1 {figures['macro_f1']:.3f} ({counts})"


def write_report(path: Path, manifest: Manifest, notes: Sequence[str]) -> None:
    write_page(path, TEMPLATE, manifest=manifest, metrics=manifest.metrics, notes=notes)
