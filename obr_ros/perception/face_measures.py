"""From a face mesh to the gaze, face and head blocks of the feature vector."""

import math
from operator import mul

import numpy as np

from obr_ros.core import layout
from obr_ros.core.types import Floats, Image
from obr_ros.perception.mesh import Mesh

# Degrees of gaze for an iris that moves by the eye's width. Less than an eyeball's geometry would give,
# because a turn of the head alone shifts the iris against the eye's corners.
IRIS_YAW_DEG, IRIS_PITCH_DEG = 70.0, 100.0

# Each span runs from the mean of some mesh points to the mean of others.
SPANS = {
    "across": ((33, 234, 127, 70, 205), (263, 454, 356, 300, 425)),
    "down": ((10, 109, 338, 67, 297), (2, 98, 327, 205, 425)),  # stops above the jaw, which moves
    "eyes": ((33,), (263,)),
    "eye_right": ((33,), (133,)),
    "eye_left": ((362,), (263,)),
    "lids_right": ((160, 159, 158), (144, 145, 153)),
    "lids_left": ((387, 386, 385), (373, 374, 380)),
    "iris_right": ((33, 133), (468,)),
    "iris_left": ((362, 263), (473,)),
    "brow_right": ((105,), (33, 133)),
    "brow_left": ((334,), (362, 263)),
    "brows": ((107,), (336,)),
    "cheeks": ((33, 133, 362, 263), (50, 280)),
    "mouth": ((78,), (308,)),
    "lips": ((13,), (14,)),
    "corners": ((61, 291), (13, 14)),
    "philtrum": ((2,), (0,)),
    "lip_bodies": ((0, 14), (13, 17)),
    "jaw": ((2,), (152,)),
}
CENTRE = 6
# Closed loops of points for drawing: the right eye, the left eye and the lips.
OUTLINE = np.array([33, 160, 158, 133, 153, 144, 362, 385, 387, 263, 373, 380, 78, 81, 311, 308, 402, 178])

# Seven points each: nose and cheeks, around the left eye, around the right, in the left eye, in the right.
PROBES = np.array(
    [
        *(4, 5, 1, 205, 425, 206, 426),
        *(449, 450, 451, 452, 257, 258, 259),
        *(229, 230, 231, 232, 27, 28, 29),
        *(473, 473, 473, 474, 475, 476, 477),
        *(468, 468, 468, 469, 470, 471, 472),
    ]
)

Vector = list[float]


def _span_matrix() -> Floats:
    matrix = np.zeros((len(SPANS), 478), np.float32)
    for row, (start, end) in zip(matrix, SPANS.values(), strict=True):
        row[list(start)] -= 1 / len(start)
        row[list(end)] += 1 / len(end)
    return matrix


_MATRIX = _span_matrix()


def measure_face(points: Floats, picture_height: int) -> dict[str, float]:
    span: dict[str, Vector] = dict(zip(SPANS, (_MATRIX @ points).tolist(), strict=True))
    length = {name: math.hypot(*vector) + 1e-6 for name, vector in span.items()}
    yaw, pitch, roll = _head_angles_deg(span["across"], span["down"])
    size = length["eyes"]

    def in_eye(name: str, side: str) -> tuple[float, float]:
        """Along and below that eye's axis in the picture, in eye widths. Signed, for lids that cross."""
        (x, y, _), (axis_x, axis_y, _) = span[f"{name}_{side}"], span[f"eye_{side}"]
        scale = (math.hypot(axis_x, axis_y) + 1e-6) * length[f"eye_{side}"]
        return (x * axis_x + y * axis_y) / scale, (y * axis_x - x * axis_y) / scale

    def downwards(name: str) -> float:
        return sum(map(mul, span[name], span["down"])) / length["down"] / size

    (left_x, left_y), (right_x, right_y) = in_eye("iris", "left"), in_eye("iris", "right")
    return {
        "gaze_yaw_deg": yaw + IRIS_YAW_DEG * (left_x + right_x) / 2,
        "gaze_pitch_deg": pitch - IRIS_PITCH_DEG * (left_y + right_y) / 2,
        "eye_open_left": in_eye("lids", "left")[1],
        "eye_open_right": in_eye("lids", "right")[1],
        "brow_raise_left": downwards("brow_left"),
        "brow_raise_right": downwards("brow_right"),
        "brow_gap": length["brows"] / size,
        "cheek_raise": -downwards("cheeks"),
        "mouth_open": length["lips"] / length["mouth"],
        "mouth_width": length["mouth"] / size,
        "mouth_corner_lift": downwards("corners"),
        "upper_lip_raise": -downwards("philtrum"),
        "lip_thickness": length["lip_bodies"] / size,
        "jaw_drop": length["jaw"] / size,
        "head_yaw_deg": yaw,
        "head_pitch_deg": pitch,
        "head_roll_deg": roll,
        "face_x": points[CENTRE, 0] / picture_height,
        "face_y": points[CENTRE, 1] / picture_height,
        "face_size": size / picture_height,
    }


def measure_light(points: Floats, image: Image) -> dict[str, float]:
    """How bright the eyes are against the skin: sunglasses are far darker, and glare is brighter."""
    x, y, _ = points.take(PROBES, 0).astype(np.intp).T
    pixels = image.reshape(-1, 3).take(np.ravel_multi_index((y, x), image.shape[:2], "clip"), 0).tolist()
    skin, *parts = (3 + sorted(map(sum, pixels[at : at + 7]))[3] for at in range(0, len(pixels), 7))
    return {name: level / skin for name, level in zip(layout.BLOCKS["light"], parts, strict=True)}


def outline(mesh: Mesh | None, picture_height: int) -> Floats:
    return mesh.points[OUTLINE, :2].ravel() / np.float32(picture_height) if mesh else np.empty(0, np.float32)


def _head_angles_deg(across: Vector, down: Vector) -> tuple[float, float, float]:
    """From two axes of the head, in the picture's frame: x right, y down, z away."""
    (ax, ay, az), (dx, dy, dz) = across, down
    x, up, towards = dy * az - dz * ay, dx * az - dz * ax, dy * ax - dx * ay
    yaw, pitch = math.atan2(x, towards), math.atan2(up, math.hypot(x, towards))
    level = ax * math.cos(yaw) + az * math.sin(yaw)
    raised = -ay * math.cos(pitch) - (ax * math.sin(yaw) - az * math.cos(yaw)) * math.sin(pitch)
    return math.degrees(yaw), math.degrees(pitch), math.degrees(math.atan2(raised, level))
