"""An evaluation's tables as rows of text, the headings first, for the terminal and the page alike."""

from collections.abc import Mapping
from typing import Any

from obr_ros.report.words import UNMEASURED, number, rate

Table = list[list[str]]
Tree = Mapping[str, Any]

EVENT_HEADINGS = ["Found", "Recall", "Precision", "False", "A minute", "An hour (95%)", "Delay, s", "Fragments"]


def kind_table(metrics: Tree) -> Table:
    rows = [*metrics["kinds"].items(), ("all", metrics["events"])]
    cells = [[kind, *_event_cells(events), str(events["short_events"])] for kind, events in rows]
    return [["Kind", *EVENT_HEADINGS, "Too short"], *cells]


def breakdown_table(column: str, groups: Tree) -> Table:
    table = [[column, "Frames", "Accuracy", "Macro F1", *EVENT_HEADINGS]]
    for value, group in groups.items():
        frames = group["frames"]
        scores = number(frames["accuracy"]), number(frames["macro_f1"])
        table.append([value, str(frames["frames"]), *scores, *_event_cells(group["events"])])
    return table


def method_table(metrics: Tree) -> Table:
    """A method that knows only some kinds is marked, as its totals are over those."""
    table = [["Method", *EVENT_HEADINGS]]
    for name, method in metrics["methods"].items():
        partial = f" ({len(method['kinds'])} of {len(metrics['kinds'])} kinds)"
        title = name.replace("_", " ") + partial * (len(method["kinds"]) < len(metrics["kinds"]))
        table.append([title, *_event_cells(method["events"])])
    return table


def kind_method_table(metrics: Tree, kind: str) -> Table:
    table = [[kind, *EVENT_HEADINGS, "Usual setting"]]
    for name, method in metrics["methods"].items():
        if kind in method["kinds"]:
            usual = next(iter(method.get("settings", {}).get(kind, ["as configured"])))
            table.append([name.replace("_", " "), *_event_cells(method["kinds"][kind]), usual])
    return table


def sweep_table(metrics: Tree) -> Table:
    table = [["Kind", "Threshold", "Hold, s", "Missed", "False"]]
    for kind, sweep in metrics["sweep"].items():
        pairs = [(sweep["current"][name], sweep["chosen"][name]) for name in ("threshold", "hold_s")]
        pairs += [(sweep["current"][name], sweep["chosen"][name]) for name in ("missed", "false_alerts")]
        table.append([kind, *(f"{now:g}" + f" -> {then:g}" * (now != then) for now, then in pairs)])
    return table


def _event_cells(events: Tree) -> list[str]:
    interval = events["false_per_hour_interval"]
    return [
        f"{events['detected']}/{events['events']}",
        number(events["recall"]),
        number(events["precision"]),
        str(events["false_alerts"]),
        number(events["false_per_minute"]),
        f"{rate(events['false_per_hour'])} ({rate(interval[0])} to {rate(interval[1])})" if interval else UNMEASURED,
        number(events["time_to_detect_s"]),
        number(events["fragmentation"]),
    ]
