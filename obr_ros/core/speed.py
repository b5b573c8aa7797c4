"""The vehicle's speed, for as long as it can be trusted."""

import math

import numpy as np

STANDSTILL_KMH = 2.0


def parked(speed_mps: float) -> bool:
    """With an unknown speed, the vehicle is neither parked nor moving."""
    return 3.6 * speed_mps < STANDSTILL_KMH


def moving(speed_mps: float) -> bool:
    return 3.6 * speed_mps >= STANDSTILL_KMH


class Speedometer:
    def __init__(self, timeout_s: float) -> None:
        self._timeout_s = timeout_s
        self._speed_mps = self._time_s = math.nan

    def set(self, speed_mps: float, time_s: float) -> None:
        """`time_s` is on the images' clock. Reversing counts as moving."""
        self._speed_mps, self._time_s = float(np.float32(abs(speed_mps))), time_s

    def speed_mps(self, time_s: float) -> float:
        return self._speed_mps if abs(time_s - self._time_s) <= self._timeout_s else math.nan
