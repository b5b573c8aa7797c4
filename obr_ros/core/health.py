"""Whether the driver can be watched at all: the status, and the not_monitored alert."""

import math
from collections.abc import Mapping

from obr_ros.core.gate import Gate
from obr_ros.core.settings import NotMonitored, Rule
from obr_ros.core.timeline import GAP_S, Tick, reached
from obr_ros.core.types import DRIVER, Alert, SeatScores, Status

RECOVERY_S = 0.5  # a few stray good frames neither end the alert nor make the status OK
UNSTEADY = "the frames come with gaps, or their stamps jump"
ONLY_OTHERS = "no driver in view, only another seat's occupant (if they drive, set seats.wheel_side or seats.regions)"


class Health:
    def __init__(self, settings: NotMonitored, source: str, landmarks: bool = True) -> None:
        self.gate = Gate(DRIVER, "not_monitored", Rule(hold_s=settings.driver_s, release_s=RECOVERY_S))
        self._settings, self._landmarks = settings, landmarks
        self._no_frames = f"no frames from {source}" if source else "no frames"
        self._last_s: float | None = None
        self._bad_s = 0.0  # since the last good frame
        self._lost_s = 0.0  # in the breaks since the frames last came steadily
        self._steady_s = math.inf  # since the last break
        self._fault, self._after_gap = "", False
        self._view = Status.UNKNOWN, "waiting for the first frame"

    def frame(self, tick: Tick, fault: str, seats: Mapping[str, SeatScores]) -> Alert | None:
        driver = seats.get(DRIVER)
        if tick.gap_s and self._after_gap:
            fault = fault or "the frame rate is too low to time anything"
        self._last_s, self._fault, self._after_gap = tick.time_s, fault, tick.gap_s > 0
        self._count(tick, bool(fault))
        if not fault:
            self._view = _view(seats) if self._landmarks else (Status.OK, "")
        seen = driver and (driver.face_visible or not math.isnan(driver.gaze_yaw_deg) or not self._landmarks)
        lost = bool(fault or tick.gap_s) and reached(self._lost_s + self._bad_s, self._settings.frames_s)
        return self.gate.update(tick, bool(fault) or lost or not seen, at_once=lost)

    def distrust(self) -> None:
        """After a break, such as a jump back in time."""
        self._steady_s = 0.0

    def _count(self, tick: Tick, bad: bool) -> None:
        """Breaks add up, or frames that come in short bursts would stall every timer unnoticed."""
        if bad:
            self._bad_s += tick.dt_s + tick.gap_s
            return
        break_s, self._bad_s = self._bad_s + tick.gap_s, 0.0
        if break_s > GAP_S:
            self._lost_s += break_s
            self.distrust()
        self._steady_s += tick.dt_s
        if reached(self._steady_s, RECOVERY_S):
            self._lost_s = 0.0

    def silence(self, silent_s: float, now_s: float) -> Alert | None:
        """No frame has come for that long. `now_s` stamps the alert only if none ever has."""
        if self._last_s is None:
            start_s, wait_s = now_s - silent_s, self._settings.startup_s
        else:
            start_s, wait_s = self._last_s, max(0.0, self._settings.frames_s - self._bad_s)
        if self.gate.active or not reached(silent_s, wait_s):
            return None
        self.gate.update(Tick(start_s, 0.0), 1.0)
        return self.gate.update(Tick(start_s + wait_s, 0.0), 1.0, at_once=True)

    def status(self, silent_s: float) -> tuple[Status, str]:
        if silent_s > GAP_S:
            return Status.FAULT, self._no_frames
        if self._fault and reached(self._bad_s + silent_s, GAP_S / 2):
            return Status.FAULT, self._fault
        if not reached(self._steady_s, RECOVERY_S):
            return Status.FAULT, self._fault or UNSTEADY
        if self.gate.active and self._view[0] == Status.OK:
            return Status.DEGRADED, "the driver has only just come into view"
        return self._view


def _view(seats: Mapping[str, SeatScores]) -> tuple[Status, str]:
    if not (driver := seats.get(DRIVER)):
        return Status.DEGRADED, ONLY_OTHERS if seats else "no driver in view"
    if not driver.face_visible:
        return Status.DEGRADED, "the driver's face is not visible"
    if math.isnan(driver.eye_closure):
        return Status.DEGRADED, "the driver's eyes are not visible"
    if math.isnan(driver.gaze_yaw_deg):
        return Status.DEGRADED, "straight ahead is not learned yet"
    return Status.OK, ""
