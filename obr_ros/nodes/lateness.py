"""How long frames take to be decided, even when their stamps are on another host's clock."""

import math

from obr_ros.core.timeline import GAP_S

OUR_CLOCK_S = -0.1, 60.0  # a stamp of another age is from a clock that is not in step with ours
DRIFT = 1e-3  # more than two crystals differ by


class Lateness:
    def __init__(self) -> None:
        self.late_s = 0.0
        self._offset_s = self._steady_s = math.nan  # at the last frame
        self._queued_s = 0.0

    def add(self, stamp_s: float, now_s: float, steady_s: float) -> None:
        """On another clock, only the delay beyond the quickest frame's can be told."""
        offset_s = steady_s - stamp_s
        # A queue builds up frame by frame. More at once is a pause or a step of that clock.
        if (slip_s := offset_s - self._offset_s) <= GAP_S:
            self._queued_s = max(0.0, self._queued_s + slip_s - DRIFT * (steady_s - self._steady_s))
        self._offset_s, self._steady_s = offset_s, steady_s
        age_s = now_s - stamp_s
        self.late_s = age_s if OUR_CLOCK_S[0] < age_s < OUR_CLOCK_S[1] else self._queued_s
