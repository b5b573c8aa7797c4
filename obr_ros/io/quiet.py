"""Silences libraries that chatter from C++, where Python's own redirection does not reach."""

import os
import threading
from pathlib import Path


class _Quiet:
    """A process has one stderr, so the first thread to enter mutes it, and the last to leave restores it."""

    def __init__(self) -> None:
        self._lock, self._inside, self._saved = threading.Lock(), 0, -1

    def __enter__(self) -> None:
        with self._lock:
            if not self._inside:
                self._saved = os.dup(2)
                with Path(os.devnull).open("wb") as null:
                    os.dup2(null.fileno(), 2)
            self._inside += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                os.dup2(self._saved, 2)
                os.close(self._saved)


quiet_stderr = _Quiet()
