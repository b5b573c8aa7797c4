"""The processes on this machine that do the slow work."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

import cv2

from obr_ros.core.errors import ObrError

DIED = "A worker died. If memory ran out, run fewer at once. What was finished is kept."


@contextmanager
def workers(count: int = 0) -> Iterator[Executor]:
    """One a core, unless a count is given."""
    cores = len(os.sched_getaffinity(0))
    pool = process_pool(count or cores, threads=max(1, cores // (count or cores)))
    try:
        yield pool
    except BrokenProcessPool:
        raise ObrError(DIED) from None
    finally:
        pool.shutdown(cancel_futures=True)


def process_pool(count: int, threads: int) -> ProcessPoolExecutor:
    context = multiprocessing.get_context("spawn")  # torch's threads do not survive a fork
    return ProcessPoolExecutor(count, context, _start, (threads,))


def _start(threads: int) -> None:
    os.environ.setdefault("OMP_NUM_THREADS", str(threads))
    cv2.setNumThreads(1)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """An orphan would train on for nobody, and then wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
