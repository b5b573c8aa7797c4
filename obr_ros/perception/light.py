"""Makes dark and flat pictures fit for models that were trained in daylight."""

import cv2
import numpy as np

from obr_ros.core.types import Image

LEAST_MEAN, MOST_GAIN = 70.0, 8.0


def brighten(crop: Image) -> Image:
    """Gain by the crop's middle, where the person is: the windows around them may be far brighter."""
    mean = sum(_middle_bgr(crop)) / 3
    if mean >= LEAST_MEAN:
        return crop
    return np.asarray(cv2.convertScaleAbs(crop, alpha=min(MOST_GAIN, LEAST_MEAN / (mean + 1e-3))))


def white_balance(crop: Image) -> Image:
    """Tinted glass colours the whole cabin, and the pose model finds arms by their skin."""
    colour = np.add(_middle_bgr(crop), 1)
    return np.asarray(cv2.multiply(crop, np.append(colour.mean() / colour, 1)))


def local_contrast(crop: Image) -> Image:
    luma, *chroma = cv2.split(cv2.cvtColor(crop, cv2.COLOR_BGR2YCrCb))
    luma = cv2.createCLAHE(3.0, (4, 4)).apply(luma)
    return np.asarray(cv2.cvtColor(cv2.merge([luma, *chroma]), cv2.COLOR_YCrCb2BGR))


def _middle_bgr(crop: Image) -> list[float]:
    margin = len(crop) // 4
    return list(cv2.mean(crop[margin:-margin, margin:-margin])[:3])
