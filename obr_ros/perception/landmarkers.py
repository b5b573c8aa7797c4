"""All the models, loaded once and shared by every seat."""

from obr_ros.perception import models
from obr_ros.perception.body import BodyModel
from obr_ros.perception.detector import BodyDetector, FaceDetector
from obr_ros.perception.hand import HandModel
from obr_ros.perception.mesh import MeshModel


class Landmarkers:
    def __init__(self, folder: str = "") -> None:
        files = models.load_models(folder)
        self.find_faces = FaceDetector(files[models.FACE_DETECTOR])
        self.find_bodies = BodyDetector(files[models.BODY_DETECTOR])
        self.mesh = MeshModel(files[models.FACE_MESH])
        self.body = BodyModel(files[models.BODY_POSE])
        self.hand = HandModel(files[models.HAND])
        others = self.find_faces, self.find_bodies, self.body, self.hand
        self._networks = [*self.mesh.networks, *(model.network for model in others)]

    @property
    def busy_s(self) -> float:
        return sum(network.busy_s for network in self._networks)
