"""An experiment's rows, averaged over the seeds, as CSV and Markdown."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mean, stdev

from obr_ros.io.cells import to_cell
from obr_ros.report.words import UNMEASURED
from obr_training.experiments.design import Row

SEED = "seed"


@dataclass(frozen=True)
class Figure:
    mean: float | None
    deviation: float | None  # one seed has none

    @classmethod
    def of(cls, values: Iterable[object]) -> "Figure":
        numbers = [value for value in values if isinstance(value, int | float)]
        return cls(mean(numbers) if numbers else None, stdev(numbers) if len(numbers) > 1 else None)

    def __str__(self) -> str:
        if self.mean is None:
            return UNMEASURED
        form = ",.0f" if self.mean >= 100 or isinstance(self.mean, int) else ".1f" if self.mean >= 10 else ".3f"
        return f"{self.mean:{form}}" + (f" ± {self.deviation:{form}}" if self.deviation else "")


@dataclass(frozen=True)
class Line:
    names: dict[str, str]
    figures: dict[str, Figure]


def averaged(rows: Sequence[Row], ranked_by: str = "") -> list[Line]:
    names = [column for column, value in rows[0].items() if isinstance(value, str) and column != SEED]
    figures = [column for column, value in rows[0].items() if not isinstance(value, str)]
    groups: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for row in rows:
        groups[tuple(str(row[name]) for name in names)].append(row)
    lines = [
        Line(
            dict(zip(names, values, strict=True)),
            {name: Figure.of(row[name] for row in own) for name in figures} | {"seeds": Figure(len(own), None)},
        )
        for values, own in groups.items()
    ]
    return sorted(lines, key=lambda line: -(line.figures[ranked_by].mean or 0)) if ranked_by else lines


def flat(line: Line) -> Row:
    row: Row = dict(line.names)
    for name, figure in line.figures.items():
        row |= {name: figure.mean} if name == "seeds" else {name: figure.mean, f"{name}_sd": figure.deviation}
    return row


def to_csv(rows: Sequence[Row]) -> str:
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows([to_cell(cell) if isinstance(cell, str) else cell for cell in row.values()] for row in rows)
    return text.getvalue()


def to_markdown(lines: Sequence[Line]) -> str:
    headings = [*lines[0].names, *lines[0].figures]
    cells = ([*map(plain, line.names.values()), *map(str, line.figures.values())] for line in lines)
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, ["---"] * len(headings), *cells])


def plain(text: str) -> str:
    """Markdown that shows as this text, on one line. An underscore within a word means nothing there."""
    return re.sub(r"([\\`*\[\]<>|&~$]|\b_|_\b)", r"\\\1", " ".join(text.split()))
