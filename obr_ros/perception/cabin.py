"""Tracks everyone in the cabin from frame to frame. The detectors look only for those who are missing."""

import math
from collections.abc import Iterator

from obr_ros.core.settings import Settings
from obr_ros.core.timeline import Every
from obr_ros.core.types import Image
from obr_ros.perception.chore import Chore
from obr_ros.perception.crop import Crop
from obr_ros.perception.landmarkers import Landmarkers
from obr_ros.perception.person import FACE_CROP_HEADS, Person
from obr_ros.perception.seat import Seat
from obr_ros.perception.seating import APART_HEADS, SAME_PERSON_HEADS, RegionSeating
from obr_ros.perception.wheel_seating import WheelSeating

URGENT_SEARCH_S, IDLE_SEARCH_S = 0.1, 1.0
LONGEST_WAIT_S = 0.06  # with frames further apart, slow work has no free one to move to
SURE_PRESENCE = 0.93  # asked of a body that no detector has seen

Candidate = tuple[Crop | None, Crop | None]  # a crop for the mesh, and one for the pose model


class Cabin:
    def __init__(self, models: Landmarkers, settings: Settings, first_occupant: int = 0) -> None:
        self._models, self._body_hz = models, settings.body_hz
        self._seating = (RegionSeating if settings.seats.regions else WheelSeating)(settings.seats, first_occupant)
        self.lose_track()

    @property
    def seats(self) -> list[Seat]:
        """The driver's first."""
        return self._seating.seats

    def lose_track(self, x_factor: float = 1.0, y_factor: float = 1.0) -> None:
        """After a jump in time or a change of resolution. The seats keep their places, and people are found again."""
        self._seating.lose_track(x_factor, y_factor)
        self._urgent, self._idle = Every(URGENT_SEARCH_S), Chore(IDLE_SEARCH_S)
        self._searches, self._last_s = 0, -math.inf
        self._hunch: Crop | None = None  # where a blind look half saw a body: worth one look more

    def track(self, image: Image, time_s: float, lag_s: float = 0.0) -> bool:
        """Whether slow work should wait for the next frame. Bodies and hands go by a clock that is `lag_s` behind."""
        soon, self._last_s = time_s - self._last_s < LONGEST_WAIT_S, time_s
        crowded = False
        for seat in self.seats:
            if seat.person:
                crowded = seat.person.track(image, time_s - lag_s, crowded) and soon
                seat.follow(time_s)
        self._seating.review(image.shape, time_s)
        if not self.seats[0].person or (self._seating.settling(time_s) and not self.seats[-1].person):
            due = self._urgent.due(time_s)
        else:
            missing = not all(seat.person and seat.person.mesh for seat in self.seats)
            due = self._idle.due(time_s, crowded) and missing
        if due:
            self._seating.add(self._search(image, time_s, lag_s), image.shape, time_s)
        return crowded or (due and soon)

    def _search(self, image: Image, time_s: float, lag_s: float) -> list[tuple[Crop, Person]]:
        found: list[tuple[Crop, Person]] = []
        for face, body in self._candidates(image, time_s):
            known = [seat.head for seat in self.seats if seat.head] + [head for head, _ in found]
            if face and any(head.distance(face) < SAME_PERSON_HEADS for head in known):
                self._offer_face(face)
            elif not face or self._seating.has_room(face.scaled(1 / FACE_CROP_HEADS), image.shape, time_s):
                person = Person(self._models, self._body_hz, face, body)
                person.track(image, time_s - lag_s)
                head = person.head()
                sure = face or person.mesh or (person.body and person.body.presence > SURE_PRESENCE)
                if not sure and person.body and body is not self._hunch:
                    self._hunch = person.body.next_crop()
                apart = SAME_PERSON_HEADS if person.mesh else APART_HEADS
                if head and sure and all(other.distance(head) > apart for other in known):
                    found.append((head, person))
        return found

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
