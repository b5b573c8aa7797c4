"""The command line's grammar."""

import math
from argparse import REMAINDER, ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path


def make_parser() -> ArgumentParser:
    settings = ArgumentParser(add_help=False)
    add = settings.add_argument
    add("--params", action="append", default=[], metavar="FILE", help="a parameter file or a profile; repeatable")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="one setting (see 'obr params'); repeatable")
    add(
        "--model",
        dest="set",
        action="append",
        type="model={}".format,
        metavar="BUNDLE",
        help="a trained bundle's folder",
    )

    bags = ArgumentParser(add_help=False)
    bags.add_argument("--topic", default="", metavar="NAME", help="a bag's image topic, if it has several")

    live = ArgumentParser(add_help=False, parents=[bags])
    live.add_argument("--subnet", action="store_true", help="share the ROS topics with other machines, images included")

    parser = ArgumentParser(prog="obr", description="Occupant behaviour recognition: a cabin camera in, alerts out.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, help: str, *parents: ArgumentParser) -> ArgumentParser:
        return commands.add_parser(name, help=help, description=help, parents=parents)

    add = command("run", "run the ROS 2 nodes in one process, and print their alerts", settings, live).add_argument
    add("source", nargs="?", help="a camera (0, /dev/video0), a video, a bag, topic:/name or demo")
    add("--record", metavar="DIR", help="record a new bag in DIR: features, scores, alerts, state and settings")
    add("--pictures", action="store_true", help="record the images too; they show people's faces")
    add("--view", action="store_true", help="show the annotated picture, in a browser")
    add("--rate", type=float, metavar="TIMES", help="play a bag this many times as fast as it was recorded")
    add("--ros-args", nargs=REMAINDER, default=[], help="everything after this goes to ROS")

    add = command("analyze", "find the alerts in recordings, as fast as the machine can", settings, bags).add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="a video, a bag, or a folder of them")
    add("--out", type=Path, required=True, metavar="DIR", help="each input's results go to DIR/<its name>/")
    add("--video", action="store_true", help="also write annotated.mp4")
    add("--pictures", action="store_true", help="put a picture of each alert in the report")
    add("--jobs", type=count, default=0, metavar="N", help="how many inputs at a time (default: one a core)")
    add("--cache", type=Path, metavar="DIR", help="keep extracted features here (default: the user's cache)")

    add = command("evaluate", "score the results of 'obr analyze' against labels", settings).add_argument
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

    add = command("check", "say whether the camera and its mounting are good enough", settings, live).add_argument
    add("source", nargs="?", help="as for 'obr run', or a photo")
    add("--seconds", type=count, default=5, metavar="N", help="how long to watch (default: 5)")
    add("--out", type=Path, metavar="FILE", help="where the picture goes (default: a new check.jpg)")

    add = command("bench", "measure the nodes' speed, latency and memory on this machine", settings, live).add_argument
    add("source", nargs="?", help="as for 'obr run' (default: the parameter file's, or else the demo)")
    add("--seconds", type=count, default=20, metavar="N", help="how long to measure, at most (default: 20)")
    add("--json", nargs="?", const="-", metavar="FILE", help="write JSON too; with no FILE, print only that")

    add = command("params", "print every setting, as a parameter file", settings).add_argument
    add("--markdown", action="store_true", help="as a reference table instead")

    add = command("models", "download the landmark models").add_argument
    add("folder", nargs="?", type=Path, help="where to, for a vehicle with no network (default: the user's cache)")
    return parser


def count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"must be 1 or more, not '{text}'")
    return int(text)


def _within(low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not (math.isfinite(value := float(text)) and low <= value <= high):
            raise ArgumentTypeError(f"must be from {low:g} to {high:g}, not {text}")
        return value

    return number
