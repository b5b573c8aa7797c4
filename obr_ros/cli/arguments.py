"""The command line's grammar."""

from argparse import REMAINDER, ArgumentParser
from pathlib import Path

from obr_ros.cli.evaluate_arguments import evaluate_arguments


def make_parser() -> ArgumentParser:
    settings = ArgumentParser(add_help=False)
    add = settings.add_argument
    add("--params", action="append", default=[], metavar="FILE", help="a parameter file or a profile; repeatable")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="one setting (see 'obr params'); repeatable")

    parser = ArgumentParser(prog="obr", description="Occupant behaviour recognition: a cabin camera in, alerts out.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, help: str, *parents: ArgumentParser) -> ArgumentParser:
        return commands.add_parser(name, help=help, description=help, parents=parents)

    add = command("run", "run the ROS 2 nodes in one process, and print their alerts", settings).add_argument
    add("source", nargs="?", help="a camera (0, /dev/video0), a video, a bag, topic:/name or demo")
    add("--ros-args", nargs=REMAINDER, default=[], help="everything after this goes to ROS")

    add = command("analyze", "find the alerts in recordings, as fast as the machine allows", settings).add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="a video file")
    add("--out", type=Path, required=True, metavar="DIR", help="each input's results go to DIR/<its name>/")

    evaluate_arguments(command("evaluate", "score the results of 'obr analyze' against labels", settings))

    add = command("params", "print every setting, as a parameter file", settings).add_argument
    add("--markdown", action="store_true", help="as a reference table instead")

    add = command("models", "download the landmark models").add_argument
    add("folder", nargs="?", type=Path, help="where to, for a vehicle with no network (default: the user's cache)")
    return parser
