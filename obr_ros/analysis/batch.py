"""Several recordings at a time, each in its own process, so that one that fails loses nothing of the others."""

import logging
import os
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from select import select
from typing import Any

from tqdm import tqdm

from obr_ros.analysis.child import Child
from obr_ros.analysis.inputs import Input
from obr_ros.analysis.job import Options, analyze
from obr_ros.core.errors import ObrError
from obr_ros.io.bag import cdr

log = logging.getLogger(__name__)


class _Console(logging.Handler):
    """Says a thing once, and above the progress bars."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (text := record.getMessage()) not in self._said:
            self._said.add(text)
            tqdm.write(f"obr: {text}", sys.stderr)


@contextmanager
def _console() -> Iterator[None]:
    handlers, logging.root.handlers = logging.root.handlers, [_Console()]
    try:
        yield
    finally:
        logging.root.handlers = handlers


@_console()
def analyze_all(inputs: Sequence[Input], options: Options, jobs: int = 0) -> list[Input]:
    """Returns those that failed, having logged why. No number of jobs means one a core."""
    tqdm.monitor_interval = 0  # its thread must not be there when we fork
    cdr.typestore()  # made once, for every child to inherit
    cores = len(os.sched_getaffinity(0))
    if not jobs and cores >= 2 * len(inputs):  # a core to spare for each; these small models can use no more
        options = replace(options, threads=2)
    waiting, failed = deque(inputs), []
    running: dict[Child[tuple[int, int]], tuple[Input, tqdm[Any]]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < (jobs or cores):
                source = waiting.popleft()
                name = f"{len(inputs) - len(waiting)}/{len(inputs)} {source.path.name}"
                child = Child(str(source.path), partial(analyze, source, options))
                running[child] = source, tqdm(desc=name, unit="frame", leave=False, disable=None)
            for child in select(list(running), [], [])[0]:
                source, bar = running[child]
                try:
                    if _follow(child, bar):
                        continue
                    tqdm.write(f"{source.path}: {source.folder / 'report.html'}")
                except ObrError as error:
                    log.error("%s", error)
                    failed.append(source)
                child.close()
                running.pop(child)[1].close()
    finally:
        for child, (_, bar) in running.items():
            child.close()
            bar.close()
    return failed


def _follow(child: Child[tuple[int, int]], bar: "tqdm[Any]") -> bool:
    """Take one message. False at the end."""
    progress = child.receive()
    for done, expected in progress or ():
        bar.total = max(done, expected)
        bar.update(done - bar.n)
    return progress is not None
