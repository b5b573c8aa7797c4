"""A seat: where in the picture it is, and who is in it."""

import math
from dataclasses import dataclass

from obr_ros.core.calibration import NEW_OCCUPANT_S
from obr_ros.core.timeline import reached
from obr_ros.perception.crop import Crop
from obr_ros.perception.person import Person

PLACE_MEMORY_S = 30.0  # a lean hardly moves the seat's place; a seat that is slid forward does
IN_PLACE_HEADS, CONFIRMED_S = 1.0, 3.0


@dataclass(eq=False)
class Seat:
    name: str
    occupant: int = 0
    person: Person | None = None
    head: Crop | None = None  # the person's, in this frame
    last_head: Crop | None = None
    place: Crop | None = None  # where the head usually is
    body_crop: Crop | None = None  # where the body last was: the best place to look when the detectors fail
    seen_s: float = math.nan
    in_place_s: float = 0.0

    @property
    def confirmed(self) -> bool:
        """Whoever is found in mid-lean may belong to the next seat, until they have sat in this one."""
        return reached(self.in_place_s, CONFIRMED_S)

    def holds(self, head: Crop) -> bool:
        return bool(self.place and self.place.distance(head) < IN_PLACE_HEADS)

    def take(self, person: Person, time_s: float) -> None:
        self.occupant += reached(time_s - self.seen_s, NEW_OCCUPANT_S)
        self.person, self.seen_s, self.in_place_s = person, time_s, 0.0
        self.follow(time_s)

    def follow(self, time_s: float) -> None:
        """Note where the person is now."""
        head = self.person.head() if self.person else None
        if not (self.person and head):
            self.vacate()
            return
        step_s, self.seen_s = min(time_s - self.seen_s, 1.0), time_s
        self.head = self.last_head = head
        self.place = (self.place or head).towards(head, step_s / PLACE_MEMORY_S)
        self.in_place_s += step_s * self.holds(head)
        self.body_crop = self.person.tracker.anchor or self.body_crop

    def vacate(self) -> None:
        self.person = self.head = None

    def lose_track(self, x_factor: float, y_factor: float) -> None:
        """The seat keeps its place, in a picture that is that much larger."""
        self.vacate()
        self.seen_s = math.nan
        self.place, self.body_crop = (
            crop and Crop(crop.x * x_factor, crop.y * y_factor, crop.size * y_factor, crop.angle_rad)
            for crop in (self.place, self.body_crop)
        )
