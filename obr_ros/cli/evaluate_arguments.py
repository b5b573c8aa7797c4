"""The grammar of `obr evaluate`."""

from argparse import ArgumentParser
from pathlib import Path


def evaluate_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("results", type=Path, metavar="DIR", help="the --out folder of 'obr analyze'")
