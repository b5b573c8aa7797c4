"""Two seats that nobody has drawn: told apart by the wheel's side at first, and by their places from then on."""

import math

from obr_ros.core.settings import Seats
from obr_ros.core.timeline import reached
from obr_ros.perception.body_measures import measure_body
from obr_ros.perception.crop import Crop
from obr_ros.perception.person import Person
from obr_ros.perception.seat import Seat
from obr_ros.perception.seating import APART_HEADS, JUST_LOST_S, SEAT_RADIUS_HEADS, Seating, Size

SETTLING_S = 1.0  # after the first sighting, the real driver may still turn up on the wheel side
TWO_FACES_S, TWO_BODIES_S = 0.3, 6.0  # how long two tracks must stay apart to be two people
SMALLEST_IN_FRONT = 0.4  # of the largest head: anyone smaller is in the back, or outside
# A camera that sees both front seats has the passenger this far from its middle. A camera beside the driver can too,
# but it sees their shoulders turned towards the wheel's side of the picture.
PASSENGER_HEADS, TURNED_DEG = 1.6, 25.0
DRIVER_AFTER_ALL_S = 5.0  # longer than a lean
LEAST_SIZE_OF_A_DRIVER = 0.75  # of the passenger's head


class WheelSeating(Seating):
    def __init__(self, settings: Seats, first_occupant: int) -> None:
        super().__init__(settings, first_occupant)
        # Seen from the front, the wheel of a left-hand drive is on the right.
        self._wheel_x = 1 if settings.wheel_side == "left" else -1
        self._first_s = self._together_s = self._aside_s = math.nan
        self._two_people = False

    def settling(self, time_s: float) -> bool:
        return not reached(time_s - self._first_s, SETTLING_S)

    def lose_track(self, x_factor: float, y_factor: float) -> None:
        self._first_s -= math.inf  # settled, unless nobody has been seen yet
        super().lose_track(x_factor, y_factor)

    def add(self, found: list[tuple[Crop, Person]], size: Size, time_s: float) -> None:
        if found and self.settling(time_s):
            self._seat_by_wheel(found, size, time_s)
        else:
            super().add(found, size, time_s)

    def _camera_moved(self, seat: Seat, head: Crop) -> bool:
        return not self._two_people and super()._camera_moved(seat, head)

    def _reseat(self, size: Size, time_s: float) -> None:
        if self._two_people:
            super()._reseat(size, time_s)
        else:
            self._doubt_the_passenger(size, time_s)

    def _nearest(self, head: Crop, size: Size) -> Seat:
        return min(self.seats, key=lambda seat: head.distance(seat.place) if seat.place else math.inf)

    def _for_newcomer(self, head: Crop, size: Size, time_s: float) -> Seat | None:
        driver, passenger = self.seats
        if not driver.place:
            place = passenger.place
            if place and head.size < SMALLEST_IN_FRONT * place.size:
                return None
            return passenger if place and self._wheel_x * (head.x - place.x) < APART_HEADS * place.size else driver
        if head.size < SMALLEST_IN_FRONT * driver.place.size and not driver.holds(head):
            return None
        if self._two_people:
            return self._nearest(head, size)
        # With only one person ever seen, whoever appears as the driver vanishes is the driver.
        near = driver.place.distance(head) < SEAT_RADIUS_HEADS
        return driver if not driver.person and (near or time_s - driver.seen_s < JUST_LOST_S) else passenger

    def _doubt_the_passenger(self, size: Size, time_s: float) -> None:
        """A driver who moves suddenly can be found in the new place while their old track lingers."""
        driver, passenger = self.seats
        if not (passenger.person and passenger.head):
            self._together_s = math.nan
        elif not driver.place:
            if self._sits_aside(passenger.head, passenger.person, size) or not self._aside_s <= time_s:
                self._aside_s = time_s
            if reached(time_s - self._aside_s, DRIVER_AFTER_ALL_S):
                self._promote(passenger.person, time_s)
        elif driver.person and driver.head:
            if driver.head.distance(passenger.head) < APART_HEADS or math.isnan(self._together_s):
                self._together_s = time_s
            two_faces = driver.person.mesh and passenger.person.mesh
            self._two_people = reached(time_s - self._together_s, TWO_FACES_S if two_faces else TWO_BODIES_S)
            if self._two_people and two_faces and self._seated_crosswise(driver.head, passenger.head, size):
                self._seat_by_wheel([], size, time_s)
        elif driver.holds(passenger.head) or time_s - driver.seen_s < JUST_LOST_S:
            self._promote(passenger.person, time_s)

    def _promote(self, person: Person, time_s: float) -> None:
        driver, passenger = self.seats
        driver.take(person, time_s)
        self.seats[1] = Seat(passenger.name, passenger.occupant + 1)

    def _towards_wheel(self, head: Crop, size: Size) -> float:
        """In head sizes from the picture's middle."""
        return self._wheel_x * (head.x - size[1] / 2) / head.size

    def _sits_aside(self, head: Crop, person: Person, size: Size) -> bool:
        """Whether someone who is alone in view is in the passenger's seat."""
        turn_deg = measure_body(person.body, size[1], size[0])["shoulder_yaw_deg"] if person.body else 0.0
        return self._towards_wheel(head, size) < -PASSENGER_HEADS and self._wheel_x * turn_deg < TURNED_DEG

    def _seated_crosswise(self, driver: Crop, passenger: Crop, size: Size) -> bool:
        """Whether the one who came first was the passenger after all."""
        sides = self._towards_wheel(driver, size) < 0 < self._towards_wheel(passenger, size)
        return sides and passenger.size >= LEAST_SIZE_OF_A_DRIVER * driver.size

    def _seat_by_wheel(self, found: list[tuple[Crop, Person]], size: Size, time_s: float) -> None:
        people = found + [(seat.head, seat.person) for seat in self.seats if seat.head and seat.person]
        largest = max(head.size for head, _ in people)
        front = [each for each in people if each[0].size >= SMALLEST_IN_FRONT * largest]
        front.sort(key=lambda each: -self._wheel_x * each[0].x)
        alone_aside = len(front) == 1 and not self.seats[0].place and self._sits_aside(*front[0], size)
        for i, (_, person) in zip([1] if alone_aside else range(len(front)), (front[0], front[-1]), strict=False):
            if (seat := self.seats[i]).person is not person:
                self.seats[i] = Seat(seat.name, seat.occupant + (seat.place is not None))
                self.seats[i].take(person, time_s)
        if math.isnan(self._first_s):
            self._first_s = time_s
