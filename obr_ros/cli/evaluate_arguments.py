"""The grammar of `obr evaluate`."""

import math
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path


def evaluate_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("results", type=Path, metavar="DIR", help="the --out folder of 'obr analyze'")
    add(
        "--labels",
        type=Path,
        nargs="+",
        action="extend",
        required=True,
        metavar="FILE",
        help="events or a label a frame as CSV, or a DMD, Drive&Act, BORIS or ELAN file",
    )
    add("--map", type=Path, metavar="FILE", help="your names for classes and seats: YAML, or CSV with name and class")
    add("--clips", type=Path, metavar="FILE", help="a CSV with a row a clip, and columns such as subject")
    add("--by", action="append", default=[], metavar="COLUMN", help="break the metrics down by it; repeatable")
    add("--fps", type=_within(0.01, 1000), help="the rate of the labels' frame numbers (default: the recording's own)")
    add("--tiou", type=_within(0, 1), metavar="SHARE", help="the overlap at which an alert matches (default: 0.3)")
    add(
        "--max-false-per-hour",
        type=_within(0, math.inf),
        metavar="RATE",
        help="tune for the fewest misses within this budget for each kind (default: for the fewest errors)",
    )
    add("--out", type=Path, metavar="DIR", help="where evaluation.html, .json and tuned.yaml go (default: DIR)")


def _within(low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not (math.isfinite(value := float(text)) and low <= value <= high):
            raise ArgumentTypeError(f"must be from {low:g} to {high:g}, not {text}")
        return value

    return number
