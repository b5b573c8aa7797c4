"""Finding faces in a whole picture."""

import cv2
import numpy as np

from obr_ros.core.types import Image
from obr_ros.perception.crop import Crop, direction_rad, fill
from obr_ros.perception.runtime import Network

SIDE, STRIDE = 192, 4


class FaceDetector:
    def __init__(self, model: bytes) -> None:
        self.network = Network(model)
        cells = (np.arange(SIDE // STRIDE, dtype=np.float32) + 0.5) * STRIDE
        self._anchors = np.stack(np.meshgrid(cells, cells), axis=-1).reshape(-1, 2)

    def __call__(self, image: Image) -> list[Crop]:
        """A crop for the mesh around each face, the surest first."""
        height, width = image.shape[:2]
        whole = Crop(width / 2, height / 2, max(width, height))
        fill(self.network.input(), whole.sample(image, SIDE, cv2.BORDER_CONSTANT), low=-1)
        self.network.run()
        logits = self.network.output(1)[:, 0]
        found = np.flatnonzero(logits > 0)
        scale, corner = whole.size / SIDE, whole.matrix(SIDE)[:, 2]
        crops: list[Crop] = []
        for anchor in found[np.argsort(-logits[found])]:
            centre, size, right_eye, left_eye = self.network.output(0)[anchor, :8].reshape(4, 2)
            x, y = ((centre + self._anchors[anchor]) * scale + corner).tolist()
            if all(np.hypot(x - other.x, y - other.y) > other.size / 3 for other in crops):
                crops.append(Crop(x, y, 1.5 * scale * float(size.max()), direction_rad(right_eye, left_eye)))
        return crops
