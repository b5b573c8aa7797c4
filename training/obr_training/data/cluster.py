"""A Dask cluster in place of the local workers. Dask hands a lost worker's tasks to the others."""

import logging
import multiprocessing
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

from distributed import Client, KilledWorker

from obr_ros.core.errors import ObrError, listed
from obr_training.data.fingerprint import code_key
from obr_training.data.workers import DIED, process_pool

T = TypeVar("T")
log = logging.getLogger(__name__)
_thread = threading.local()


@contextmanager
def cluster(address: str, cache: Path) -> Iterator[Executor]:
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ObrError(f"--cluster: no Dask scheduler answers at {address} ({error}).") from None
    with client:
        _check_workers(client, cache)
        try:
            yield _Cluster(client.get_executor(pure=False))
        except (BrokenProcessPool, KilledWorker):
            raise ObrError(DIED) from None
        except CancelledError:
            raise ObrError(f"The scheduler at {address} was lost. What was finished is kept.") from None


class _Cluster(Executor):
    def __init__(self, dask: Executor) -> None:
        self._dask = dask

    def submit(self, work: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        return self._dask.submit(_apart, partial(work, *args, **options))

    def map(self, fn: Callable[..., T], *iterables: Iterable[Any], chunksize: int = 1, **options: Any) -> Iterator[T]:
        """Dask's own ignores the chunks, and a task for each of a million stills would swamp its scheduler."""
        calls = zip(*iterables, strict=False)
        chunks = iter(lambda: list(islice(calls, chunksize)), [])
        return chain.from_iterable(super().map(partial(_each, fn), chunks, **options))


def _each(work: Callable[..., T], calls: list[tuple[Any, ...]]) -> list[T]:
    return [work(*args) for args in calls]


def _apart(work: Callable[[], T]) -> T:
    """Each of a worker's threads has a process, since landmark models and random seeds cannot be shared."""
    if not hasattr(_thread, "pool"):
        multiprocessing.current_process().daemon = False  # or it may start none; ours end with it anyway
        _thread.pool = process_pool(1, threads=1)
    try:
        return _thread.pool.submit(work).result()
    except BrokenProcessPool:
        del _thread.pool
        raise


def _check_workers(client: Client, cache: Path) -> None:
    if not client.nthreads():
        log.warning("The cluster has no worker yet. Waiting for one.")
        client.wait_for_workers(1)
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=cache) as marker:
        sees = client.run(Path(marker.name).exists, on_error="return")
    if blind := [worker for worker, answer in sees.items() if answer is not True]:
        raise ObrError(f"The workers {listed(blind)} do not see {cache}. Give a --cache that all machines share.")
    if other := [worker for worker, key in client.run(code_key, on_error="return").items() if key != code_key()]:
        raise ObrError(f"The workers {listed(other)} do not have this obr_training. Install it, and restart them.")
