"""Turns stamps, which may repeat, jump or loop, into time that can be counted."""

from dataclasses import dataclass

GAP_S = 0.5  # a longer wait between frames is a gap or a clock step: nobody was watched during it
LOOP_S = 1.0  # a longer step back is a bag that loops or seeks; a shorter one is a late frame
FIRST_FRAME_S = 0.04  # nothing tells how long the first frame lasted; this is the edge paper's 25 fps
TOLERANCE_S = 1e-3  # so that sums of rounded stamps reach a limit on the same frame, whatever their origin


@dataclass(frozen=True)
class Tick:
    time_s: float
    dt_s: float  # how long this frame counts for
    gap_s: float = 0.0  # the time before it that does not count
    restarted: bool = False


class Timeline:
    def __init__(self) -> None:
        self.last_s: float | None = None

    def advance(self, time_s: float) -> Tick | None:
        """None for a frame that is late, and is to be dropped."""
        if self.last_s is None:
            tick = Tick(time_s, FIRST_FRAME_S)
        elif (step_s := time_s - self.last_s) < -LOOP_S:
            tick = Tick(time_s, FIRST_FRAME_S, restarted=True)
        elif step_s <= 0:
            return None
        else:
            tick = Tick(time_s, 0.0, step_s) if step_s > GAP_S + TOLERANCE_S else Tick(time_s, step_s)
        self.last_s = time_s
        return tick


def reached(elapsed_s: float, limit_s: float) -> bool:
    return elapsed_s >= limit_s - TOLERANCE_S


class Every:
    """Says yes once a period, on the frames' clock, and keeps the rate when frames do not divide it."""

    def __init__(self, period_s: float) -> None:
        self._period_s = period_s
        self._next_s = -float("inf")

    def due(self, time_s: float) -> bool:
        if not reached(time_s, self._next_s):
            return False
        on_schedule = time_s - self._next_s < self._period_s
        self._next_s = (self._next_s if on_schedule else time_s) + self._period_s
        return True
