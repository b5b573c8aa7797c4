"""The grammar of `obr-train enroll` and `obr-train suggest`."""

from argparse import ArgumentParser
from pathlib import Path

from obr_ros.cli.arguments import count
from obr_ros.core.types import DRIVER

SIGLIP = "google/siglip-base-patch16-224"


def enroll_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("source", metavar="SOURCE", help="a camera (0, /dev/video0), topic:/name, a video, a bag or demo")
    add("--out", type=Path, required=True, metavar="DIR", help="a new folder, or an earlier enrolment to add to")
    add("--subject", "--person", default="", metavar="NAME", help="who is in the seat (asked for, if it is not given)")
    add("--behaviors", "--classes", default="", metavar="A,B", help="those to record, your own too (default: all 17)")
    add("--redo", action="store_true", help="replace this person's latest take of each behaviour")
    add("--seconds", type=count, default=8, metavar="N", help="how long each is held (default: 8)")
    add("--countdown", type=count, default=6, metavar="N", help="seconds to read the prompt and get ready (default: 6)")
    add("--say", default="", metavar="COMMAND", help="speak the prompts with this, such as espeak-ng")
    add("--subnet", action="store_true", help="hear a topic from another machine")
    add("--view", action="store_true", help="show the picture and the prompts in a browser too")
    _settings(parser)


def suggest_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("recordings", type=Path, metavar="RECORDINGS", help="a video, a bag, or a folder of them")
    add("--out", type=Path, default=Path("drafts"), metavar="DIR", help="for the two sheets (default: drafts)")
    add("--model", dest="set", action="append", type="model={}".format, metavar="BUNDLE", help="also ask this bundle")
    add("--siglip", default=SIGLIP, metavar="NAME", help=f"a hub name, a folder or none (default: {SIGLIP})")
    add("--cache", type=Path, metavar="DIR", help="keep extracted features here (default: the user's cache)")
    _settings(parser)


def _settings(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seat", default=DRIVER, metavar="NAME", help=f"the seat to watch (default: {DRIVER})")
    add("--params", action="append", default=[], metavar="FILE", help="the monitor's settings, such as the mounting")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="one setting (see 'obr params'); repeatable")
    add("--topic", default="", metavar="NAME", help="a bag's image topic, if it has several")
    parser.set_defaults(set=[])  # or it would be that of --model, which shares it
