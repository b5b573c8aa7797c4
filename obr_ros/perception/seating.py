"""Who sits where."""

import itertools
from abc import ABC, abstractmethod

from obr_ros.core.settings import Seats
from obr_ros.perception.crop import Crop
from obr_ros.perception.person import Person
from obr_ros.perception.seat import Seat

JUST_LOST_S = 2.0
SAME_PERSON_HEADS, APART_HEADS, SEAT_RADIUS_HEADS = 0.8, 1.3, 2.5

Size = tuple[int, ...]  # the picture's rows and columns


class Seating(ABC):
    def __init__(self, settings: Seats, first_occupant: int) -> None:
        self.seats = [Seat(name, first_occupant) for name in settings.names]

    def settling(self, time_s: float) -> bool:
        """Whether the seats may still be dealt out anew."""
        return False

    def lose_track(self, x_factor: float, y_factor: float) -> None:
        for seat in self.seats:
            seat.lose_track(x_factor, y_factor)

    def has_room(self, head: Crop, size: Size, time_s: float) -> bool:
        seat = self._seat_for(head, size, time_s)
        return self.settling(time_s) or bool(seat and not seat.person)

    def add(self, found: list[tuple[Crop, Person]], size: Size, time_s: float) -> None:
        for head, person in sorted(found, key=lambda each: -each[0].size):
            if (seat := self._seat_for(head, size, time_s)) and not seat.person:
                if self._camera_moved(seat, head):
                    seat.place = None
                seat.take(person, time_s)

    def review(self, size: Size, time_s: float) -> None:
        """Undo what trackers get wrong: sliding over to a neighbour, and being found again in the wrong seat."""
        for pair in itertools.combinations(self.seats, 2):
            if (head := pair[0].head) and pair[1].head and head.distance(pair[1].head) < SAME_PERSON_HEADS / 2:
                max(pair, key=lambda seat: head.distance(seat.place or head)).vacate()
        self._reseat(size, time_s)

    def _reseat(self, size: Size, time_s: float) -> None:
        for seat in self.seats:
            if not (seat.head and seat.person) or not (other := self._nearest(seat.head, size)) or other is seat:
                continue
            if not seat.confirmed and not other.person and other.holds(seat.head):
                other.take(seat.person, time_s)
                seat.vacate()
            elif not seat.person.mesh:
                seat.vacate()

    def _camera_moved(self, seat: Seat, head: Crop) -> bool:
        return bool(seat.place and seat.place.distance(head) > SEAT_RADIUS_HEADS)

    def _seat_for(self, head: Crop, size: Size, time_s: float) -> Seat | None:
        """For someone who has just been found."""
        just_lost = [seat for seat in self.seats if not seat.person and time_s - seat.seen_s < JUST_LOST_S]
        for seat in just_lost:
            if seat.last_head and seat.last_head.distance(head) < SAME_PERSON_HEADS:
                return seat
        return self._for_newcomer(head, size, time_s)

    def _for_newcomer(self, head: Crop, size: Size, time_s: float) -> Seat | None:
        return self._nearest(head, size)

    @abstractmethod
    def _nearest(self, head: Crop, size: Size) -> Seat | None: ...


class RegionSeating(Seating):
    """By the regions that the user has drawn."""

    def __init__(self, settings: Seats, first_occupant: int) -> None:
        super().__init__(settings, first_occupant)
        self._regions = settings.boxes()

    def _nearest(self, head: Crop, size: Size) -> Seat | None:
        x, y = head.x / size[1], head.y / size[0]
        boxes = ((seat, self._regions[seat.name]) for seat in self.seats)
        return next((seat for seat, box in boxes if box[0] <= x <= box[2] and box[1] <= y <= box[3]), None)
