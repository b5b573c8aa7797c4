"""The `obr-train` command. Each subcommand's module is imported only when it runs, since torch takes seconds."""

from obr_ros.cli import dispatch
from obr_training.cli.arguments import make_parser


def main(argv: list[str] | None = None) -> int:
    return dispatch(make_parser(), __name__, argv)
