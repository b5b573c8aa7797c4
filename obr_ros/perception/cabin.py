"""Who sits where. People are tracked from frame to frame; the detectors look only for those who are missing."""

import itertools
import math
from collections.abc import Iterator

from obr_ros.core.settings import Settings
from obr_ros.core.timeline import Every, reached
from obr_ros.core.types import Image
from obr_ros.perception.crop import Crop
from obr_ros.perception.landmarkers import Landmarkers
from obr_ros.perception.person import FACE_CROP_HEADS, Person
from obr_ros.perception.seat import Seat

URGENT_SEARCH_S, IDLE_SEARCH_S = 0.1, 1.0
SETTLING_S = 1.0  # after the first sighting, the real driver may still turn up on the wheel side
SEAT_RADIUS_HEADS = 2.5
SAME_PERSON_HEADS, APART_HEADS = 0.8, 1.3
SMALLEST_IN_FRONT = 0.4  # of the largest head: anyone smaller is in the back, or outside
SURE_PRESENCE = 0.93  # asked of a body that no detector has seen

Candidate = tuple[Crop | None, Crop | None]  # a crop for the mesh, and one for the pose model


class Cabin:
    def __init__(self, models: Landmarkers, settings: Settings, first_occupant: int = 0) -> None:
        self._models, self._body_hz = models, settings.body_hz
        self._regions = settings.seats.boxes()
        # Seen from the front, the wheel of a left-hand drive is on the right.
        self._wheel_x = 1 if settings.seats.wheel_side == "left" else -1
        self.seats = [Seat(name, first_occupant) for name in settings.seats.names]
        self._urgent, self._idle = Every(URGENT_SEARCH_S), Every(IDLE_SEARCH_S)
        self._searches = 0
        self._hunch: Crop | None = None  # where a blind look half saw a body: worth one look more
        self._first_s = math.nan
        self._two_people = False

    def track(self, image: Image, time_s: float) -> None:
        for seat in self.seats:
            if seat.person:
                seat.person.track(image, time_s)
                seat.follow(time_s)
        self._drop_strays(image)
        if not self._regions:
            self._tell_apart(time_s)
        driver = self.seats[0]
        if not driver.person or (self._settling(time_s) and not self.seats[-1].person):
            due = self._urgent.due(time_s)
        else:
            due = self._idle.due(time_s) and not all(seat.person and seat.person.mesh for seat in self.seats)
        if due:
            self._search(image, time_s)

    def rescale(self, x_factor: float, y_factor: float) -> None:
        """The resolution has changed. The seats keep their places, and their people are found again."""
        for seat in self.seats:
            seat.vacate()
            seat.place, seat.body_crop = (
                crop and Crop(crop.x * x_factor, crop.y * y_factor, crop.size * y_factor, crop.angle_rad)
                for crop in (seat.place, seat.body_crop)
            )

    def _settling(self, time_s: float) -> bool:
        return not self._regions and not reached(time_s - self._first_s, SETTLING_S)

    def _drop_strays(self, image: Image) -> None:
        """A tracker that loses its person may slide over to a neighbour."""
        for seat in self.seats:
            if seat.head and seat.person and not seat.person.mesh:
                other = self._seat_at(seat.head, image)
                if other and other is not seat and (self._two_people or self._regions):
                    seat.vacate()
        for pair in itertools.combinations(self.seats, 2):
            if (head := pair[0].head) and pair[1].head and head.distance(pair[1].head) < SAME_PERSON_HEADS / 2:
                max(pair, key=lambda seat: head.distance(seat.place or head)).vacate()

    def _tell_apart(self, time_s: float) -> None:
        """Until two people have been seen at once, the "passenger" may be the driver, found again in mid-lean."""
        driver, passenger = self.seats
        if self._two_people or not (passenger.person and passenger.head and driver.place):
            return
        if driver.head:
            self._two_people = driver.head.distance(passenger.head) > APART_HEADS
        elif driver.place.distance(passenger.head) < APART_HEADS:
            driver.seen_s = time_s
            driver.take(passenger.person, time_s)
            self.seats[1] = Seat(passenger.name, passenger.occupant + 1)

    def _search(self, image: Image, time_s: float) -> None:
        found: list[tuple[Crop, Person]] = []
        for face, body in self._candidates(image, time_s):
            known = [seat.head for seat in self.seats if seat.head] + [head for head, _ in found]
            if face and any(head.distance(face) < SAME_PERSON_HEADS for head in known):
                self._offer_face(face)
            elif not face or self._has_room(face.scaled(1 / FACE_CROP_HEADS), image, time_s):
                person = Person(self._models, self._body_hz, face, body)
                person.track(image, time_s)
                head = person.head()
                sure = face or person.mesh or (person.body and person.body.presence > SURE_PRESENCE)
                if not sure and person.body and body is not self._hunch:
                    self._hunch = person.body.next_crop()
                apart = SAME_PERSON_HEADS if person.mesh else APART_HEADS
                if head and sure and all(other.distance(head) > apart for other in known):
                    found.append((head, person))
        if found and self._settling(time_s):
            self._seat_by_wheel(found, time_s)
            return
        for head, person in sorted(found, key=lambda each: -each[0].size):
            if (seat := self._seat_at(head, image)) and not seat.person:
                seat.take(person, time_s)

    def _candidates(self, image: Image, time_s: float) -> Iterator[Candidate]:
        """Searches take turns at the dearer ways of looking, so that an empty seat costs no more than a full one."""
        turn, self._searches = self._searches, self._searches + 1
        enhance, driver = turn // 4 % 2 == 1, self.seats[0]
        if turn % 2 == 0 or not self._body_hz:
            yield from ((face, None) for face in self._models.find_faces(image, enhance))
        if not self._body_hz:
            return
        if turn % 4 == 3 or turn == 0:
            yield from ((head.scaled(FACE_CROP_HEADS), body) for head, body in self._models.find_bodies(image, enhance))
        if self._hunch and not driver.person:
            yield None, self._hunch
            self._hunch = None
        elif not driver.person and (turn % 4 == 1 or time_s - driver.seen_s < 1):
            height, width = image.shape[:2]
            yield None, (driver.body_crop if turn % 8 != 5 else None) or Crop(width / 2, 0.7 * height, 1.45 * height)

    def _offer_face(self, face: Crop) -> None:
        for seat in self.seats:
            if seat.person and seat.head and not seat.person.mesh and seat.head.distance(face) < SAME_PERSON_HEADS:
                seat.person.face_crop = face

    def _has_room(self, head: Crop, image: Image, time_s: float) -> bool:
        seat = self._seat_at(head, image)
        return self._settling(time_s) or bool(seat and not seat.person)

    def _seat_by_wheel(self, found: list[tuple[Crop, Person]], time_s: float) -> None:
        people = found + [(seat.head, seat.person) for seat in self.seats if seat.head and seat.person]
        largest = max(head.size for head, _ in people)
        front = [each for each in people if each[0].size >= SMALLEST_IN_FRONT * largest]
        front.sort(key=lambda each: -self._wheel_x * each[0].x)
        for i, (_, person) in zip(range(len(front)), (front[0], front[-1]), strict=False):
            if (seat := self.seats[i]).person is not person:
                self.seats[i] = Seat(seat.name, seat.occupant + (seat.place is not None))
                self.seats[i].take(person, time_s)
        if math.isnan(self._first_s):
            self._first_s = time_s

    def _seat_at(self, head: Crop, image: Image) -> Seat | None:
        if self._regions:
            x, y = head.x / image.shape[1], head.y / image.shape[0]
            boxes = ((seat, self._regions[seat.name]) for seat in self.seats)
            return next((seat for seat, box in boxes if box[0] <= x <= box[2] and box[1] <= y <= box[3]), None)
        driver, passenger = self.seats
        if not driver.place:
            return driver
        if head.size < SMALLEST_IN_FRONT * driver.place.size and driver.place.distance(head) > 1:
            return None
        if self._two_people:
            return min(self.seats, key=lambda seat: head.distance(seat.place or head))
        return driver if not driver.person and driver.place.distance(head) < SEAT_RADIUS_HEADS else passenger
