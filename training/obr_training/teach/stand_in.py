"""The drawn driver as the person in the seat, for trying an enrolment with no camera."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from obr_ros.core.behaviors import BEHAVIORS, NORMAL
from obr_ros.core.errors import ObrError
from obr_ros.core.types import Image
from obr_ros.io.demo import ACTS, Act, Story, frames
from obr_training.data.demo import random_look
from obr_training.teach.feed import FPS

ALIASES = {NORMAL: "talking", "grooming": "hand_on_hair"}
SPARE_ACTS = ("chin_rest", "lean_in", "mirror_check")  # for classes that it has never heard of
REACTION_S, FOR_EVER_S = 0.7, 1e6


class StandIn:
    def __init__(self, subject: str, classes: Sequence[str]) -> None:
        """Each name has a look of its own. `classes` are in the folder's order, so that each keeps its act."""
        new = [name for name in classes if name not in (*BEHAVIORS, *ACTS)]
        if len(new) > len(spare := [act for act in SPARE_ACTS if act not in classes]):
            raise ObrError(f"The drawn driver can make up {len(spare)} behaviours, and is asked for {len(new)}.")
        self._meanings = ALIASES | dict(zip(new, spare, strict=False))
        self._look, self._now_s = random_look(random.Random(subject)), 0.0
        self._acts: list[Act] = []

    def act(self, behavior: str) -> None:
        at_s = self._now_s + REACTION_S
        self._acts[:] = [replace(act, end_s=min(act.end_s, at_s)) for act in self._acts[-1:] if act.start_s < at_s]
        if behavior:
            self._acts.append(Act(self._meanings.get(behavior, behavior), at_s, FOR_EVER_S))

    def frames(self, paced: bool) -> Iterator[tuple[float, Image]]:
        start_s = time.monotonic()
        for time_s, image in frames(Story(FOR_EVER_S, self._acts), self._look, FPS):
            self._now_s = time_s
            if paced:
                time.sleep(max(0.0, start_s + time_s - time.monotonic()))
            yield time_s, image
