"""Follows a hand that is near the head. The pose model alone cannot tell fingers at the ear from a cup at the mouth."""

import math

import numpy as np

from obr_ros.core.types import Floats, Image
from obr_ros.perception.body import EARS, ELBOWS, HANDS, MOUTH, WRISTS, Body
from obr_ros.perception.crop import Crop, direction_rad, fill
from obr_ros.perception.light import brighten
from obr_ros.perception.rewrite import Graph
from obr_ros.perception.runtime import Network

SIDE = 224
NEAR_HEADS = 2.0
NEW_PRESENCE, KEPT_PRESENCE = 0.88, 0.5  # the model gives up to 0.85 to a bare cheek
NO_PRESENCE = 0.01  # a first look that gives less points at nothing: a second found no hand in 88 tries
MOST_MISSES, IDLE_TURNS = 2, 4
MOST_BLANKS, LOWERED_STEPS = 16, 20
ONWARD_HEADS = (0.1, 0.45, 0.7)
NO_POINTS = np.empty((0, 2), np.float32)
PALM = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]


class HandModel:
    def __init__(self, model: bytes) -> None:
        graph = Graph(model)
        graph.split_wide_blocks()
        graph.take_bytes()
        self.network = Network(graph.cut())

    def __call__(self, image: Image, crop: Crop) -> tuple[Floats, float]:
        """The 21 points, and how surely they are a hand's."""
        fill(self.network.input(), brighten(crop.sample(image, SIDE)))
        self.network.run()
        points = crop.to_picture(self.network.output(0).reshape(-1, 3), SIDE)
        return points[:, :2], self.network.output(1).item()


class HandTracker:
    def __init__(self, model: HandModel, side: int) -> None:
        self._model, self._side = model, side
        self.points: Floats | None = None
        self._first: Crop | None = None  # where the pose puts the hand
        self._crop: Crop | None = None  # where this model last saw it
        self._misses = self._turns = 0
        # A made-up hand comes and goes, so looks that saw nothing are forgotten only once it has long been lowered.
        self._blanks = self._lowered = 0
        self._hopeless = False

    def aim(self, body: Body | None, head: float, image: Image) -> bool:
        """Whether the hand is worth a look."""
        if body:
            points = body.points[:, :2]
            x, y = points[HANDS[self._side]].mean(axis=0).tolist()
            in_view = 0 < x < image.shape[1] and 0 < y < image.shape[0] and body.visibility[WRISTS[self._side]] > 0.2
            if in_view and math.dist((x, y), points[MOUTH].mean(axis=0)) < NEAR_HEADS * head:
                self._first = self._guess(points, x, y, head)
                if self._crop and self._first.distance(self._crop) > 0.6:
                    self.points = self._crop = None
                self._lowered = 0
                return True
        self.points = self._first = self._crop = None
        self._misses, self._lowered = 0, self._lowered + 1
        if self._lowered >= LOWERED_STEPS:
            self._blanks = 0
        return False

    def _guess(self, points: Floats, x: float, y: float, head: float) -> Crop:
        """The pose often ends the arm short of the hand. Misses move the search to the ear, then along the arm."""
        wrist, attempt = points[WRISTS[self._side]], self._misses // 2 % len(ONWARD_HEADS)
        angle = (
            direction_rad(wrist, points[EARS[self._side]])
            if attempt == 1
            else direction_rad(points[ELBOWS[self._side]], wrist)
        )
        onward = head * ONWARD_HEADS[attempt]
        return Crop(x + onward * math.cos(angle), y + onward * math.sin(angle), 2 * head, angle + math.pi / 2)

    def look(self, image: Image) -> None:
        if not self._first:
            return
        # Once every guess has failed, the pose has probably made the hand up. Then only a few turns are taken.
        self._turns += 1
        made_up = self._misses >= 2 * len(ONWARD_HEADS) or self._blanks >= MOST_BLANKS
        if made_up and not self._crop and self._turns % IDLE_TURNS:
            return
        spared = self._crop and self._hopeless
        points, presence = (NO_POINTS, 0.0) if spared else self._model(image, self._crop or self._first)
        self._hopeless = not self._crop and presence < NO_PRESENCE
        found = presence > (NEW_PRESENCE if self.points is None else KEPT_PRESENCE)
        self._misses = 0 if found else self._misses + 1
        self._blanks = 0 if presence > KEPT_PRESENCE else self._blanks + 1
        if found or self._misses > MOST_MISSES:
            self.points = points if found else None
        # Even a doubtful first look usually points at the hand, so it earns a second.
        follow = found or not self._crop or (presence > KEPT_PRESENCE and self._misses % 4 > 0)
        self._crop = _around(points, self._first.size) if follow else None


def _around(points: Floats, usual_size: float) -> Crop:
    low, high = points[PALM].min(axis=0), points[PALM].max(axis=0)
    size = float(np.clip(2.1 * (high - low).max(), 0.65 * usual_size, 1.15 * usual_size))
    x, y = ((low + high) / 2).tolist()
    return Crop(x, y, size, direction_rad(points[0], points[9]) + math.pi / 2)
