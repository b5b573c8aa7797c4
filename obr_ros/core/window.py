"""A running total over the recent past."""

from collections import deque

from obr_ros.core.timeline import reached


class Window:
    def __init__(self, span_s: float) -> None:
        self._span_s = span_s
        self._entries: deque[tuple[float, float]] = deque()
        self.total = 0.0

    def add(self, time_s: float, amount: float) -> None:
        """Also forgets what has grown too old, so call it on every frame."""
        if amount:
            self._entries.append((time_s, amount))
            self.total += amount
        while self._entries and reached(time_s - self._entries[0][0], self._span_s):
            self.total -= self._entries.popleft()[1]
        if not self._entries:
            self.total = 0.0  # or rounding errors would pile up over a long drive

    def clear(self) -> None:
        self._entries.clear()
        self.total = 0.0
