"""Undoes the camera's mounting."""

import numpy as np

from obr_ros.core.settings import Picture
from obr_ros.core.types import Image


def upright(image: Image, picture: Picture) -> Image:
    turned = np.rot90(image, -picture.rotation_deg // 90)
    return np.ascontiguousarray(turned[:, ::-1] if picture.mirrored else turned)
