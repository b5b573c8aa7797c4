"""Follows one face from frame to frame. The detector runs only while the track is lost."""

from obr_ros.core.timeline import Every
from obr_ros.core.types import Image
from obr_ros.perception import models
from obr_ros.perception.crop import Crop
from obr_ros.perception.detector import FaceDetector
from obr_ros.perception.mesh import Mesh, MeshModel

SEARCH_PERIOD_S = 0.1


class FaceTracker:
    def __init__(self, files: dict[str, bytes]) -> None:
        self._detector = FaceDetector(files[models.FACE_DETECTOR])
        self._mesh = MeshModel(files[models.FACE_MESH])
        self.networks = (self._detector.network, *self._mesh.networks)
        self.reset()

    def reset(self) -> None:
        self._crop: Crop | None = None
        self._search = Every(SEARCH_PERIOD_S)

    def track(self, image: Image, time_s: float) -> Mesh | None:
        mesh = self._mesh(image, self._crop) if self._crop else None
        if not mesh and self._search.due(time_s):
            # Seen from the front, the wheel of a left-hand drive is on the right.
            crops = sorted(self._detector(image), key=lambda crop: -crop.x)
            mesh = next(filter(None, (self._mesh(image, crop) for crop in crops)), None)
        self._crop = mesh.next_crop() if mesh else None
        return mesh
