"""Errors that are the user's to cure."""

from collections.abc import Iterable
from difflib import get_close_matches

LISTED = 8


class ObrError(Exception):
    """Its message names the file or setting, the cause and the cure, and is shown without a traceback."""


def suggestion(wrong: str, known: Iterable[str]) -> str:
    """A sentence that points from a wrong name to the right one."""
    names = list(known)
    if nearest := get_close_matches(wrong, names, n=1, cutoff=0.5):
        return f"Did you mean '{nearest[0]}'?"
    return f"Choose from: {', '.join(names)}."


def listed(names: Iterable[object]) -> str:
    """The first few, each once, for a message."""
    texts = list(dict.fromkeys(map(str, names)))
    return ", ".join(texts[:LISTED]) + f" and {len(texts) - LISTED} more" * (len(texts) > LISTED)
