"""Runs a generator in a process of its own, which gives it another core, and keeps its crash from ours."""

import logging
import multiprocessing
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from logging.handlers import QueueHandler
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

import cv2

from obr_ros.core.errors import ObrError
from obr_ros.io.memory import keep_frame_memory

T = TypeVar("T")


class Child(Generic[T]):
    """Its items, log records and errors come out here, in their order."""

    def __init__(self, name: str, items: Callable[[], Generator[T, None, None]]) -> None:
        self._name = name
        cv2.setNumThreads(1)  # a forked process would wait for the pool's threads, which it does not have
        context = multiprocessing.get_context("fork")  # importing everything again would cost a second an input
        self._pipe, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=self._run, args=(items, sender))
        self._process.start()
        sender.close()

    def fileno(self) -> int:
        """For select()."""
        return self._pipe.fileno()

    def __iter__(self) -> Iterator[T]:
        while (items := self.receive()) is not None:
            yield from items

    def receive(self) -> list[T] | None:
        """Wait for one message, and return the item in it if there is one. None is the end."""
        try:
            message = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            if code := self._process.exitcode:
                cause = signal.strsignal(-code) if code < 0 else f"exit status {code}"
                raise ObrError(f"{self._name}: the process that worked on it died ({cause}).") from None
            return None
        if isinstance(message, ObrError):
            raise message
        if isinstance(message, logging.LogRecord):
            logging.getLogger(message.name).handle(message)
            return []
        return [message]

    def close(self) -> None:
        self._process.terminate()
        self._pipe.close()
        self._process.join()

    def _run(self, items: Callable[[], Generator[T, None, None]], sender: Any) -> None:
        self._pipe.close()  # so that sending fails, and ends us, if the parent is killed
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        logging.root.handlers = [QueueHandler(SimpleNamespace(put_nowait=sender.send))]
        keep_frame_memory()
        with suppress(BrokenPipeError):
            try:
                with closing(items()) as generator:
                    for item in generator:
                        sender.send(item)
            except ObrError as error:
                sender.send(ObrError(str(error)))
            except OSError as error:
                sender.send(ObrError(f"{self._name}: {error}"))
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
