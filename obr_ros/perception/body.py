"""MediaPipe's pose model on bare LiteRT, with its mask and heat maps cut away."""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from obr_ros.core.types import Floats, Image
from obr_ros.perception.crop import Crop, direction_rad, fill
from obr_ros.perception.light import brighten, white_balance
from obr_ros.perception.rewrite import Graph
from obr_ros.perception.runtime import Network

SIDE = 256
OUTPUTS = (337, 342, 339)  # tensors of the pinned model: landmarks, presence, landmarks in metres
INT8_MAP_SIDES = (8, 16)  # INT8 in these layers moves landmarks by about a pixel; elsewhere it costs more than it saves
NOSE, EYES, EARS, MOUTH = 0, [2, 5], [7, 8], [9, 10]
SHOULDERS, ELBOWS, WRISTS, HANDS = [11, 12], [13, 14], [15, 16], ([17, 19, 21], [18, 20, 22])  # left, right
HIP_CENTRE, TOP = 33, 34
# Each landmark's twin on the other side of the body.
TWINS = [0, 4, 5, 6, 1, 2, 3, *(i + 1 if i % 2 else i - 1 for i in range(7, 33)), HIP_CENTRE, TOP]


@dataclass(frozen=True)
class Body:
    points: Floats  # 35 x (x, y, z), in pixels of the picture
    visibility: Floats  # 0 where hidden or out of the picture, 1 where seen
    world_m: Floats  # the same points around the hips, along the picture's axes
    presence: float

    def next_crop(self) -> Crop:
        return body_crop(self.points[HIP_CENTRE], self.points[TOP])

    def blend(self, other: "Body") -> "Body":
        pairs = (self.points, other.points), (self.visibility, other.visibility), (self.world_m, other.world_m)
        points, visibility, world_m = ((mine + theirs) / 2 for mine, theirs in pairs)
        return Body(points, visibility, world_m, self.presence)

    @cached_property
    def head(self) -> Crop:
        """A box around the face. Across the ears and from ear to nose, one grows as the other shrinks in a turn."""
        nose, pairs = self.points[NOSE, :2], self.points[[EYES, MOUTH, EARS], :2]
        (eyes, mouth, middle), ears = (pairs[:, 0] + pairs[:, 1]) / 2, pairs[2]
        size = math.hypot(1.15 * math.dist(*ears), 1.5 * math.dist(nose, middle))
        x, y = ((eyes + mouth + nose + middle) / 4).tolist()
        return Crop(x, y, size, direction_rad(mouth, eyes) + math.pi / 2)


def body_crop(hips: Floats, top: Floats) -> Crop:
    """The crop that the model was trained on: centred on the hips, upright along the spine."""
    x, y = hips[:2].tolist()
    return Crop(x, y, 2.5 * math.dist(hips[:2], top[:2]), direction_rad(hips, top) + math.pi / 2)


def upper_body(crop: Crop) -> Crop:
    """Closer in, where the arms are found far more surely. The model's guess at the hips is then no use."""
    rise = 0.08 * crop.size
    x, y = crop.x + rise * math.sin(crop.angle_rad), crop.y - rise * math.cos(crop.angle_rad)
    return Crop(x, y, 0.76 * crop.size, crop.angle_rad)


class BodyModel:
    def __init__(self, model: bytes) -> None:
        graph = Graph(model)
        graph.quantise_convolutions(INT8_MAP_SIDES)
        graph.split_wide_blocks()
        graph.take_bytes()
        self.network = Network(graph.cut(outputs=OUTPUTS))

    def __call__(self, image: Image, crop: Crop, mirror: bool = False) -> Body | None:
        """The body in that crop, if there is one. Shown a `mirror` image, the model makes other mistakes."""
        pixels = brighten(white_balance(crop.sample(image, SIDE, cv2.BORDER_CONSTANT)))
        fill(self.network.input(), np.asarray(cv2.flip(pixels, 1)) if mirror else pixels)
        self.network.run()
        presence = self.network.output(1).item()
        if presence < 0.5:
            return None
        order = TWINS if mirror else list(range(len(TWINS)))
        rows, world = self.network.output(0).reshape(-1, 5)[order], self.network.output(2).reshape(-1, 3)[order]
        if mirror:
            rows[:, 0], world[:, 0] = SIDE - rows[:, 0], -world[:, 0]
        turn = Crop(0, 0, 1, crop.angle_rad).matrix(1)[:, :2]
        world[:, :2] = world[:, :2] @ turn.T
        visibility = np.asarray(0.5 + 0.5 * np.tanh(rows[:, 3] / 2), np.float32)
        return Body(crop.to_picture(rows[:, :3], SIDE), visibility, world, presence)
