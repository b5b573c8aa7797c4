"""Runs a bundle's frame model on each seat that it was trained on."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from obr_ros.core.encoding import softmax
from obr_ros.core.manifest import FramePart
from obr_ros.core.types import Floats, Image, SeatFeatures
from obr_ros.perception.bundle import Bundle
from obr_ros.perception.chore import Chore
from obr_ros.perception.view import can_cut, cut_out, region, standardised


class FrameModel:
    def __init__(self, bundle: Bundle, part: FramePart, rate_hz: float) -> None:
        self.network, self.name = bundle.load(part), bundle.manifest.frame_model
        self._part, self._manifest = part, bundle.manifest
        self._due: dict[str, Chore] = defaultdict(lambda: Chore(1 / rate_hz))
        self._latest: dict[str, Floats] = {}

    def restart(self) -> None:
        self._due.clear()

    def scored(self, seat: SeatFeatures, image: Image, time_s: float, crowded: bool = False) -> SeatFeatures:
        """Between runs, the latest scores stand."""
        if seat.seat not in self._manifest.seats:
            return seat
        if self._due[seat.seat].due(time_s, crowded):
            self._latest[seat.seat] = self._score(seat.values, image)
        return replace(seat, frame_scores=self._latest[seat.seat])

    def _score(self, values: Floats, image: Image) -> Floats:
        if not can_cut(self._part.crop, values):
            return np.full(len(self._manifest.classes), np.nan, np.float32)
        view = cut_out(image, region(self._part.crop, values, image), self._part.size)
        return softmax(self.network(standardised(view)))
