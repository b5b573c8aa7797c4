"""An evaluation, for the terminal."""

from collections.abc import Iterator, Sequence

from obr_ros.report.tables import Table, Tree, breakdown_table, kind_table, method_table, sweep_table
from obr_ros.report.words import number


def summary_lines(metrics: Tree, by: Sequence[str]) -> Iterator[str]:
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
