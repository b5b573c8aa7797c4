"""Finding faces and bodies in a whole picture. Both detectors box the head, and add a few points."""

from collections.abc import Iterator

import cv2
import numpy as np

from obr_ros.core.types import Floats, Image
from obr_ros.perception.body import body_crop
from obr_ros.perception.crop import Crop, direction_rad
from obr_ros.perception.light import brighten, local_contrast
from obr_ros.perception.runtime import Network


class _Detector:
    def __init__(self, model: bytes, side: int, anchors_by_stride: dict[int, int]) -> None:
        self.network, self._side = Network(model), side
        grids = []
        for stride, count in anchors_by_stride.items():
            cells = (np.arange(side // stride, dtype=np.float32) + 0.5) * stride
            grids.append(np.stack(np.meshgrid(cells, cells), axis=-1).reshape(-1, 2).repeat(count, axis=0))
        self._anchors = np.vstack(grids)

    def _find(self, image: Image, enhance: bool) -> Iterator[tuple[Crop, Floats]]:
        """Each head's box and its first two points, in pixels of the picture, the surest first."""
        height, width = image.shape[:2]
        whole = Crop(width / 2, height / 2, max(width, height))
        pixels = brighten(whole.sample(image, self._side, cv2.BORDER_CONSTANT))
        rgb = cv2.cvtColor(local_contrast(pixels) if enhance else pixels, cv2.COLOR_BGR2RGB)
        self.network.input()[:] = rgb * np.float32(2 / 255) - 1
        self.network.run()
        logits = self.network.output(1)[:, 0].copy()
        found = np.flatnonzero(logits > 0)
        found = found[np.argsort(-logits[found])]
        scale, corner = whole.size / self._side, whole.matrix(self._side)[:, 2]
        rows = self.network.output(0)[found, :8].reshape(-1, 4, 2) * scale  # centre, size and two points
        rows[:, [0, 2, 3]] += self._anchors[found, None] * scale + corner
        while len(rows):
            same = np.hypot(*(rows[:, 0] - rows[0, 0]).T) <= abs(rows[0, 1, 0]) / 2
            mean, rows = rows[same].mean(axis=0), rows[~same]
            yield Crop(float(mean[0, 0]), float(mean[0, 1]), float(mean[1].max())), mean[2:]


class FaceDetector(_Detector):
    def __init__(self, model: bytes) -> None:
        super().__init__(model, 192, {4: 1})

    def __call__(self, image: Image, enhance: bool = False) -> list[Crop]:
        """A crop for the mesh around each face."""
        return [Crop(box.x, box.y, 1.5 * box.size, direction_rad(*eyes)) for box, eyes in self._find(image, enhance)]


class BodyDetector(_Detector):
    def __init__(self, model: bytes) -> None:
        super().__init__(model, 224, {8: 2, 16: 2, 32: 6})

    def __call__(self, image: Image, enhance: bool = False) -> list[tuple[Crop, Crop]]:
        """Each person's head, and a crop for the pose model around their body."""
        return [(box, body_crop(*points)) for box, points in self._find(image, enhance)]
