"""Follows one person: the face on every frame, the body and hands at a lower rate. Each finds the other when lost."""

from obr_ros.core import layout
from obr_ros.core.types import Floats, Image
from obr_ros.perception.body import Body
from obr_ros.perception.body_measures import measure_body, measure_fingers
from obr_ros.perception.body_tracker import BodyTracker
from obr_ros.perception.chore import Chore
from obr_ros.perception.crop import Crop
from obr_ros.perception.face_measures import measure_face, measure_light
from obr_ros.perception.hand import HandTracker
from obr_ros.perception.landmarkers import Landmarkers
from obr_ros.perception.mesh import Mesh

FACE_CROP_HEADS = 1.55
HAND_PERIOD_S = 0.1


class Person:
    def __init__(self, models: Landmarkers, body_hz: float, face: Crop | None, body: Crop | None = None) -> None:
        self._models = models
        self.mesh: Mesh | None = None
        self.face_crop = face
        self.tracker = BodyTracker(models.body, body)
        self._body_due = Chore(1 / body_hz) if body_hz else None
        self._hand_steps = 0
        self._body_values: dict[str, float] = {}
        self._hands = [HandTracker(models.hand, side) for side in range(2)]
        self._raised: list[HandTracker] = []
        self._hand_due = Chore(HAND_PERIOD_S, crowded=False)

    @property
    def body(self) -> Body | None:
        return self.tracker.body

    def head(self) -> Crop | None:
        """None once the person is lost."""
        if self.mesh and self.face_crop:
            return self.face_crop.scaled(1 / FACE_CROP_HEADS)
        return self.body.head if self.body else None

    def track(self, image: Image, time_s: float, crowded: bool = False) -> bool:
        """Takes and returns whether a slow model has run on this frame."""
        self._track_face(image, self.face_crop)
        if self._body_due and self._body_due.due(time_s, crowded):
            self._track_body(image)
            crowded = True
        if self._raised and self._hand_due.due(time_s, crowded):
            self._hand_steps += 1
            self._raised[self._hand_steps % len(self._raised)].look(image)
            crowded = True
        return crowded

    def measure(self, image: Image) -> Floats:
        values = dict(self._body_values)
        if self.mesh:
            values |= measure_face(self.mesh.points, len(image)) | measure_light(self.mesh.points, image)
        for side, hand in zip(layout.SIDES, self._hands, strict=True):
            if hand.points is not None:
                values |= measure_fingers(hand.points, side, len(image))
        return layout.pack(values)

    def _track_body(self, image: Image) -> None:
        self.tracker.step(image, self.head() if self.mesh else None)
        self._body_values = measure_body(self.body, image.shape[1], image.shape[0]) if self.body else {}
        self._raised = [hand for hand in self._hands if hand.aim(self.body, self.tracker.head_size, image)]
        if self.body and not self.mesh:
            self._track_face(image, self.body.head.scaled(FACE_CROP_HEADS))

    def _track_face(self, image: Image, crop: Crop | None) -> None:
        self.mesh = self._models.mesh(image, crop) if crop else None
        self.face_crop = self.mesh.next_crop() if self.mesh else None
