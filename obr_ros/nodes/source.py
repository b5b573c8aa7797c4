"""What the camera and the player share: a thread that publishes until its input ends."""

import threading
import time

from obr_ros.core.settings import Settings
from obr_ros.nodes.base import ObrNode


class SourceNode(ObrNode):
    def __init__(self, name: str, sections: tuple[str, ...], settings: Settings | None) -> None:
        super().__init__(name, sections, settings)
        self.finished, self._stop = threading.Event(), threading.Event()
        self._due_s: float | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._starter = self.every(0.01, self._start)  # at the first spin: the others of this process have then loaded

    def produce(self) -> None:
        raise NotImplementedError

    def pace(self, step_s: float) -> bool:
        """Wait until that long after the last frame was due. False if it is time to stop."""
        # After a stall, carry on from here: a burst would only be dropped by the subscriber.
        now_s = time.monotonic()
        self._due_s = now_s if self._due_s is None else max(self._due_s + step_s, now_s - 0.05)
        return not self._stop.wait(self._due_s - now_s)

    def close(self, reason: str) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(timeout=1.0)

    def _start(self) -> None:
        self._starter.cancel()
        self._thread.start()

    def _run(self) -> None:
        try:
            self.produce()
        except Exception as error:  # raised again on the main thread, which ends the process
            self.error = error
        self.finished.set()
