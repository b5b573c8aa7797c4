"""`obr evaluate`"""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from obr_ros.core.metrics_events import MIN_TIOU
from obr_ros.evaluation.evaluate import Options, evaluate
from obr_ros.evaluation.study import Study
from obr_ros.io.labels.sheet import heading
from obr_ros.io.params import parse_pairs, write_params
from obr_ros.report.evaluation_page import write_evaluation
from obr_ros.report.tables import Table, breakdown_table, kind_table, method_table, sweep_table
from obr_ros.report.words import number


def main(args: Namespace) -> None:
    study = Study(args.results, args.labels, args.map, args.clips, args.fps)
    by = [heading(column) for column in args.by]
    min_tiou = MIN_TIOU if args.tiou is None else args.tiou
    evaluation = evaluate(study, Options(args.params, parse_pairs(args.set), by, min_tiou, args.max_false_per_hour))
    out = args.out or args.results
    out.mkdir(parents=True, exist_ok=True)
    (out / "evaluation.json").write_text(json.dumps(evaluation.metrics, indent=2, allow_nan=False) + "\n", "utf-8")
    (out / "tuned.yaml").write_text(write_params(evaluation.parameters), "utf-8")
    write_evaluation(out / "evaluation.html", evaluation.metrics, evaluation.timelines)
    print("\n".join(_summary(evaluation.metrics, by)))
    print(f"\nWrote {out / 'evaluation.html'}, evaluation.json and tuned.yaml")


def _summary(metrics: dict[str, Any], by: list[str]) -> Iterator[str]:
    frames = metrics["frames"]
    yield (
        f"{frames['frames']} frames ({frames['unknown_frames']} unknown): accuracy {number(frames['accuracy'], 3)}, "
        f"balanced accuracy {number(frames['balanced_accuracy'], 3)}, macro F1 {number(frames['macro_f1'], 3)}, "
        f"weighted F1 {number(frames['weighted_f1'], 3)}"
    )
    breakdowns = [breakdown_table(column, metrics["by"][column]) for column in by]
    for table in (kind_table(metrics), *breakdowns, method_table(metrics), sweep_table(metrics)):
        yield from ("", *_aligned(table))
    if metrics["other_alerts"]:
        yield "\nNot scored: " + ", ".join(f"{count} {kind}" for kind, count in metrics["other_alerts"].items())
    yield from (f"\n{note}" for note in metrics["notes"])


def _aligned(table: Table) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for name, *cells in table:
        yield "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])])
