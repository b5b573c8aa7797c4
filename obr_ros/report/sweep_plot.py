"""Where a kind's settings, and its baselines, fall on a plot of missed events against false alerts."""

import math
from collections import defaultdict
from dataclasses import dataclass

from obr_ros.report.tables import Tree

LEFT, RIGHT, TOP, BOTTOM = 52, 456, 14, 234  # the plot's area in its picture


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    style: str
    title: str


@dataclass(frozen=True)
class SweepPlot:
    kind: str
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    lines: list[str]  # one for each threshold, through its hold times
    dots: list[Dot]


def draw_sweep(metrics: Tree, kind: str) -> SweepPlot:
    """False alerts run from none to thousands an hour, so their axis is logarithmic above 1."""
    sweep = metrics["sweep"][kind]
    methods = {name: each["kinds"][kind] for name, each in metrics["methods"].items() if kind in each["kinds"]}
    baselines = {name: events for name, events in methods.items() if not name.endswith("gate")}
    highest = max(events["false_per_hour"] for events in [*sweep["points"], *baselines.values()])
    decades = math.ceil(math.log10(max(highest, 10)))
    most = max(sweep["current"]["events"], 1)

    def x(rate: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * math.log1p(rate) / math.log1p(10**decades), 1)

    def y(missed: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * missed / most, 1)

    def dot(events: Tree, style: str) -> Dot:
        what = f"threshold {events['threshold']:g}, hold {events['hold_s']:g} s" if "hold_s" in events else style
        title = f"{what}: {events['missed']} missed, {events['false_alerts']} false"
        return Dot(x(events["false_per_hour"]), y(events["missed"]), style, title)

    lines: dict[float, list[Dot]] = defaultdict(list)
    for point in sorted(sweep["points"], key=lambda point: point["hold_s"]):
        lines[point["threshold"]].append(dot(point, "tried"))
    return SweepPlot(
        kind,
        [(x(rate), str(rate)) for rate in (0, *(10**power for power in range(decades + 1)))],
        [(y(missed), str(missed)) for missed in sorted({round(most * part / 4) for part in range(5)})],
        [" ".join(f"{each.x},{each.y}" for each in line) for line in lines.values()],
        [
            *(each for line in lines.values() for each in line),
            *(dot(events, name) for name, events in baselines.items()),
            *(dot(sweep[name], name) for name in ("current", "chosen")),
        ],
    )
