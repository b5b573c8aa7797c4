"""Frame rate, drops and the edge paper's five stage times, over the last few seconds."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from obr_ros.core.timeline import GAP_S

STAGES = ("capture", "preprocess", "inference", "postprocess", "output")
FRAMES = 150


class Meter:
    def __init__(self) -> None:
        self.frames = self.unusable = self.dropped = 0
        self._steps_s: deque[float] = deque(maxlen=FRAMES)
        self._stage_ms: deque[Sequence[float]] = deque(maxlen=FRAMES)
        self._last_s = self._period_s = np.nan

    def add(self, time_s: float, stage_ms: Sequence[float], usable: bool) -> None:
        self.frames += 1
        self.unusable += not usable
        step_s, self._last_s = time_s - self._last_s, time_s
        if 0 < step_s <= GAP_S:
            self._steps_s.append(step_s)
            if self.frames % 10 == 0:
                self._period_s = sorted(self._steps_s)[len(self._steps_s) // 2]
            # Images carry no sequence number, so a lost one shows only as a longer step between stamps.
            if step_s > 1.75 * self._period_s:
                self.dropped += round(step_s / self._period_s) - 1
        if usable and len(stage_ms) == len(STAGES):
            self._stage_ms.append(stage_ms)

    @property
    def fps(self) -> float:
        return len(self._steps_s) / sum(self._steps_s) if self._steps_s else 0.0

    def stage_ms(self) -> dict[str, tuple[float, float]]:
        """Each stage's median and 95th percentile."""
        times = np.percentile(self._stage_ms or [[np.nan] * len(STAGES)], [50, 95], axis=0)
        return {stage: (median, p95) for stage, (median, p95) in zip(STAGES, times.T.tolist(), strict=True)}
