"""Keeps what the readers log, such as what a cut-off file lost, for the report and the cache."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


class _Keeper(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.notes: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage() not in self.notes:
            self.notes.append(record.getMessage())


@contextmanager
def kept_notes() -> Iterator[list[str]]:
    """A list that fills with the warnings of this block, each once."""
    keeper = _Keeper()
    logging.root.addHandler(keeper)
    try:
        yield keeper.notes
    finally:
        logging.root.removeHandler(keeper)
