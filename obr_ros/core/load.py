"""Slows the body's models on a machine that cannot keep up, so that the eyes keep their frames."""

from obr_ros.core.timeline import Timeline, reached

WINDOW_S = 2.0
# Of the frames' time, spent working on them. Doubling the share from below the one stays below the other.
TOO_BUSY, AT_EASE = 0.8, 0.45
LEAST_SHARE = 0.25


class Load:
    def __init__(self) -> None:
        self.share = 1.0  # of their set rates, at which the slow models should run
        self.busy = 0.0
        self._timeline = Timeline()
        self._elapsed_s = self._work_s = 0.0

    def add(self, time_s: float, work_s: float) -> None:
        """The frame with that stamp took that long."""
        if not (tick := self._timeline.advance(time_s)):
            return
        self._elapsed_s += tick.dt_s + tick.gap_s
        self._work_s += work_s
        if reached(self._elapsed_s, WINDOW_S):
            self.busy, self._elapsed_s, self._work_s = self._work_s / self._elapsed_s, 0.0, 0.0
            if self.busy > TOO_BUSY:
                self.share = max(LEAST_SHARE, self.share / 2)
            elif self.busy < AT_EASE:
                self.share = min(1.0, self.share * 2)
