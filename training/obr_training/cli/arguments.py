"""The command line's grammar."""

from argparse import ArgumentParser
from pathlib import Path

from obr_ros.cli.arguments import count
from obr_training.cli.teach_arguments import enroll_arguments, suggest_arguments
from obr_training.experiments.catalogue import EXPERIMENTS
from obr_training.recipe import RECIPES

DATA_HELP = "a folder of videos or bags with labels; stills, as an index or class folders; .npz features; or demo"


def make_parser() -> ArgumentParser:
    data = ArgumentParser(add_help=False)
    add = data.add_argument
    add("--labels", type=Path, nargs="+", default=[], metavar="FILE", help="of recordings (default: DATA/labels.csv)")
    add("--classes", default="", metavar="A,B", help="classes of your own that those labels use, beyond the 17")
    add("--map", type=Path, metavar="FILE", help="your names for classes and seats, as for 'obr evaluate'")
    add("--params", action="append", default=[], metavar="FILE", help="the monitor's settings, such as the mounting")
    add("--topic", default="", metavar="NAME", help="the bags' image topic, if they have several")
    add("--fps", type=float, default=30.0, help="the frame rate of arrays that give none (default: 30)")
    add("--jobs", type=count, default=0, metavar="N", help="local worker processes (default: one a core)")
    add("--cluster", default="", metavar="ADDRESS", help="use the workers of this Dask scheduler instead")
    add("--cache", type=Path, metavar="DIR", help="keep features and checkpoints here (default: the user's cache)")
    add("--overwrite", action="store_true", help="replace the output if it exists")

    parser = ArgumentParser(prog="obr-train", description="Labelled recordings in, a bundle for the vehicle out.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, help: str, *parents: ArgumentParser) -> ArgumentParser:
        return commands.add_parser(name, help=help, description=help, parents=parents)

    enroll_arguments(command("enroll", "record each behaviour in turn, with prompts, in a parked vehicle"))
    suggest_arguments(command("suggest", "draft labels for recordings, with a contact sheet to review them by"))

    add = command("fit", "extract, train, export and report; run it again to resume", data).add_argument
    add("data", metavar="DATA", help=DATA_HELP)
    add("--out", type=Path, required=True, metavar="BUNDLE", help="the folder to make")
    add("--recipe", default="default", metavar="NAME", help=f"{', '.join(RECIPES)} (default: chosen by the data)")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="change the recipe (see 'recipe'); repeatable")
    add("--view", default="", metavar="TEXT", help="where the camera is, for the bundle's users")
    add("--coral", action="store_true", help="also run 'compile' on the bundle")
    add("--devices", type=count, default=1, metavar="N", help="GPUs on this host, or CPU processes if it has none")
    add("--hosts", type=count, default=1, metavar="N", help="run it on each, with MASTER_ADDR, MASTER_PORT, NODE_RANK")

    add = command("test", "score a bundle's exported files on other people", data).add_argument
    add("bundle", type=Path, metavar="BUNDLE")
    add("data", metavar="DATA", help=DATA_HELP)
    add("--json", type=Path, metavar="FILE", help="write every figure here")

    add = command("experiment", "run one of the two papers' experiments; run it again to resume", data).add_argument
    add("name", choices=EXPERIMENTS, metavar="NAME", help=", ".join(EXPERIMENTS))
    add("data", metavar="DATA", help=DATA_HELP)
    add("--out", type=Path, default=Path("experiments"), metavar="DIR", help="for the results (default: experiments)")
    add("--seeds", type=count, default=3, metavar="N", help="runs of each cell, each with its own split (default: 3)")
    add("--vary", action="append", default=[], metavar="AXIS=A,B", help="other values for an axis; repeatable")
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="change every cell's recipe; repeatable")
    add("--samples", type=count, default=0, metavar="N", help="train on this many at most (default: all)")
    add("--drives", type=Path, metavar="DIR", help="score alerts on these labelled recordings, and train on others")
    add("--list", action="store_true", help="print the axes and their values, and run nothing")

    add = command("compile", "compile a bundle for a Coral; fails unless every operator is mapped").add_argument
    add("bundle", type=Path, metavar="BUNDLE")

    add = command("recipe", "print a recipe's settings, and what each means").add_argument
    add("name", choices=RECIPES, metavar="NAME")
    return parser
