"""`obr-train recipe`"""

from argparse import Namespace

from obr_ros.core.declare import walk
from obr_training.recipe import RECIPES


def main(args: Namespace) -> None:
    for name, value, spec in walk(RECIPES[args.name]):
        allowed = f" ({f'{spec.allowed} {spec.unit}'.strip()})" if spec.allowed else ""
        print(f"{name}={','.join(value) if isinstance(value, tuple) else value}  # {spec.help}{allowed}")
