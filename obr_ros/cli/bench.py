"""`obr bench`"""

import json
from argparse import Namespace
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from obr_ros.cli.ros import need_ros
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.io.files import written_whole
from obr_ros.io.params import load_settings, parse_pairs


def main(args: Namespace) -> None:
    need_ros("obr bench", args.subnet)

    from obr_ros.nodes.bench import bench
    from obr_ros.nodes.plan import plan

    file = None if args.json in (None, "-") else Path(args.json)
    if file and file.exists() and not _is_report(file):
        raise ObrError(f"--json: {file} is there already, and is no earlier report. The source goes before --json.")
    changes = parse_pairs(args.set)
    source = args.source or load_settings(*args.params, changes=changes, base=Settings(source="demo")).source
    report = bench(plan(args.params, changes | {"source": source}, args.topic), args.seconds)
    text = json.dumps(report, indent=2)
    print(text if args.json == "-" else "\n".join(_lines(report)))
    if file:
        with written_whole(file) as draft:
            draft.write_text(text + "\n")


def _is_report(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(4096)
    return not start or (start.startswith(b"{") and b'"stages_ms"' in start)


def _lines(report: Mapping[str, Any]) -> Iterator[str]:
    yield "{source}, on {machine}".format_map(report) + (f", with {report['model']}" if report["model"] else "")
    yield (
        "{frames} frames at {fps:.1f} fps: {dropped_frames} dropped, {unusable_frames} unusable, "
        "{driver_frames} with a driver in view"
    ).format_map(report)
    if report["body_hz"] is not None:
        yield "The body was tracked at {body_hz:g} Hz or more".format_map(report)
    yield "Start to first state {first_state:.1f} s, to first frame {first_frame:.1f} s".format_map(report["start_s"])

    times = {"median": ("median, ms", 2), "p95": ("p95, ms", 2)}
    yield from _table("Stage", report["stages_ms"], times)
    yield from _table("Stamp to", report["latency_ms"], {**times, "count": ("messages", 0)})
    costs = {"cpu_ms": ("CPU ms/frame", 2), "cpu_percent": ("% of a core", 1)}
    memory = {"memory_mb": ("memory, MB", 0), "resident_mb": ("resident, MB", 0)}
    yield from _table("Node", {**report["nodes"], "total": report["total"]}, costs | memory)


def _table(title: str, rows: Mapping[str, Any], columns: Mapping[str, tuple[str, int]]) -> Iterator[str]:
    """Each column has a heading and a number of decimals."""
    yield f"\n{title:12}" + "".join(f"{heading:>14}" for heading, _ in columns.values())
    for name, row in rows.items():
        cells = ("-" if row[key] is None else f"{row[key]:.{decimals}f}" for key, (_, decimals) in columns.items())
        yield f"{name:12}" + "".join(f"{cell:>14}" for cell in cells)
