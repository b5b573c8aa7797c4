"""MediaPipe's attention mesh on bare LiteRT.

The model has three custom operators. It is cut around them into a trunk, which gives a coarse mesh and a
feature map, and heads, which refine the lips and eyes from crops of that map. The crops are made here.
"""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from flatbuffers import flexbuffers

from obr_ros.core.types import Floats, Image
from obr_ros.perception.crop import Crop, direction_rad, fill, sigmoid
from obr_ros.perception.light import brighten
from obr_ros.perception.rewrite import Graph
from obr_ros.perception.runtime import Network

SIDE, MAP_STRIDE, PATCH = 192, 4, 16
MESH_POINTS, IRIS_POINTS = 468, 5
LEAST_PRESENCE = 0.98  # a clear face gives about 0.998 or more; below this, the model finds faces in headrests
# Tensors and operators of the pinned model.
TRUNK_OUTPUTS = (719, 710, 35)  # mesh, presence, feature map
HEAD_INPUTS = (199, 200, 201)  # lips, right eye, left eye
HEAD_OUTPUTS = (697, 700, 704, 703, 707)  # the same, then the two irises
CROP_OPERATORS = (192, 193, 194)


@dataclass(frozen=True)
class Mesh:
    points: Floats  # 478 x (x, y, z), in pixels of the picture
    presence: float

    def next_crop(self) -> Crop:
        """Where the model wants this face in the next frame."""
        flat = np.ascontiguousarray(self.points.T[:2])
        (left, top), (right, bottom) = flat.min(axis=1).tolist(), flat.max(axis=1).tolist()
        size = 1.5 * max(right - left, bottom - top)
        return Crop((left + right) / 2, (top + bottom) / 2, size, direction_rad(self.points[33], self.points[263]))


class _Region:
    """The lips or an eye: which mesh points it refines, and how its patch is placed."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.indices = np.array(options["subset_idxs"])
        self._corners = options["left_rotation_idx"], options["right_rotation_idx"]
        self._scale = options["scale_x"] / PATCH

    def matrix(self, points: Floats) -> list[list[float]]:
        """The affine map from the patch into the face's crop: an upright box around the region, enlarged."""
        angle = direction_rad(points[self._corners[0]], points[self._corners[1]])
        cos, sin = math.cos(angle), math.sin(angle)
        upright = np.array([[cos, sin, 0], [-sin, cos, 0]], np.float32) @ points.take(self.indices, 0).T
        (left, top), (right, bottom) = upright.min(axis=1).tolist(), upright.max(axis=1).tolist()
        step_x, step_y = self._scale * (right - left), self._scale * (bottom - top)
        x, y = (left + right - PATCH * step_x) / 2, (top + bottom - PATCH * step_y) / 2
        return [[cos * step_x, -sin * step_y, cos * x - sin * y], [sin * step_x, cos * step_y, sin * x + cos * y]]


class MeshModel:
    def __init__(self, model: bytes) -> None:
        graph = Graph(model)
        options = (bytes(graph.operators[i].customOptions) for i in CROP_OPERATORS)
        self._regions = [_Region(flexbuffers.Loads(each)) for each in options]
        graph.take_bytes()
        self._trunk = Network(graph.cut(outputs=TRUNK_OUTPUTS))
        self._heads = Network(graph.cut(HEAD_INPUTS, HEAD_OUTPUTS))
        self.networks = (self._trunk, self._heads)

    def __call__(self, image: Image, crop: Crop) -> Mesh | None:
        """The face in that crop, if there is one."""
        fill(self._trunk.input(), brighten(crop.sample(image, SIDE)))
        self._trunk.run()
        presence = sigmoid(self._trunk.output(1).item())
        if presence < LEAST_PRESENCE:
            return None
        points = np.empty((MESH_POINTS + 2 * IRIS_POINTS, 3), np.float32)
        points[:MESH_POINTS] = self._trunk.output(0).reshape(-1, 3)
        self._refine(points)
        return Mesh(crop.to_picture(points, SIDE), presence)

    def _refine(self, points: Floats) -> None:
        matrices = np.array([region.matrix(points) for region in self._regions], np.float32)
        to_maps = matrices / MAP_STRIDE
        to_maps[..., 2] += (to_maps[..., 0] + to_maps[..., 1] - 1) / 2  # the model samples at cell centres
        matrices[..., :2] = to_maps[..., :2]  # the heads answer in fractions of a cell
        maps, flags = self._trunk.output(2), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        for i in range(len(to_maps)):
            cv2.warpAffine(maps, to_maps[i], (PATCH, PATCH), self._heads.input(i), flags)
        self._heads.run()
        for i, (region, matrix) in enumerate(zip(self._regions, matrices, strict=True)):
            points[region.indices, :2] = cv2.transform(self._heads.output(i)[None], matrix)[0]
        for eye in (1, 2):
            iris = points[MESH_POINTS + (eye - 1) * IRIS_POINTS :][:IRIS_POINTS]
            iris[:, :2] = cv2.transform(self._heads.output(eye + 2)[None], matrices[eye])[0]
            iris[:, 2] = points[:, 2].take(self._regions[eye].indices[:16]).sum() / 16  # the depth of the lids
