"""The `obr` command. Each subcommand's module is imported only when it runs, to keep --help quick."""

import logging
import os
import sys
from argparse import ArgumentParser
from importlib import import_module
from io import TextIOWrapper

from obr_ros.cli.arguments import make_parser
from obr_ros.core.errors import ObrError


def main(argv: list[str] | None = None) -> int:
    return dispatch(make_parser(), __name__, argv)


def dispatch(parser: ArgumentParser, package: str, argv: list[str] | None) -> int:
    """Runs `main` of the package's module that is named after the subcommand."""
    args = parser.parse_args(argv)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are tiny, and its idle threads spin
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show must not end the run
    logging.basicConfig(format=f"{parser.prog}: %(message)s")
    try:
        status = import_module(f"{package}.{args.command}").main(args)
        sys.stdout.flush()
        return status or 0
    except BrokenPipeError:  # as by '| head'
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python would try again at exit
        return 141
    except (ObrError, OSError) as error:
        print(f"{parser.prog}: {_in_words(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _in_words(error: Exception) -> str:
    return f"{error.filename}: {error.strerror}." if isinstance(error, OSError) and error.filename else str(error)
