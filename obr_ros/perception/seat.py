"""A seat: where in the picture it is, and who is in it."""

import math
from dataclasses import dataclass

from obr_ros.core.timeline import reached
from obr_ros.perception.crop import Crop
from obr_ros.perception.person import Person

PLACE_MEMORY_S = 30.0  # a lean hardly moves the seat's place; a seat that is slid forward does
NEW_OCCUPANT_S = 5.0  # whoever comes after this long may be someone else


@dataclass
class Seat:
    name: str
    occupant: int = 0
    person: Person | None = None
    head: Crop | None = None  # the person's, in this frame
    place: Crop | None = None  # where the head usually is
    body_crop: Crop | None = None  # where the body last was: the best place to look when the detectors fail
    seen_s: float = math.nan

    def take(self, person: Person, time_s: float) -> None:
        self.person = person
        self.occupant += reached(time_s - self.seen_s, NEW_OCCUPANT_S)
        self.seen_s = time_s
        self.follow(time_s)

    def follow(self, time_s: float) -> None:
        """Note where the person is now."""
        self.head = head = self.person.head() if self.person else None
        if not (self.person and head):
            return self.vacate()
        self.place = (self.place or head).towards(head, min(time_s - self.seen_s, 1.0) / PLACE_MEMORY_S)
        self.body_crop, self.seen_s = self.person.tracker.anchor or self.body_crop, time_s
        return None

    def vacate(self) -> None:
        self.person = self.head = None
