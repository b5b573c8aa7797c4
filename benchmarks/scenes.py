"""One person's footage, and the other cabins that are made from it."""

from itertools import islice

import cv2
import numpy as np

from obr_ros.core import layout
from obr_ros.core.settings import Settings
from obr_ros.io.video import Video
from obr_ros.io.video_writer import VideoWriter
from obr_ros.perception.features import FeatureStage

FPS, MOST_FRAMES = 30, 600
VGA, HD, FULL_HD = (640, 480), (1280, 720), (1920, 1080)


def footage(path):
    """As a 640x480 camera would give it. Its frames are taken to come at 30 fps."""
    return [fit(image, VGA) for _, image in islice(Video(path), MOST_FRAMES)]


def fit(image, size):
    """Between black bars, if its shape is another."""
    scale = min(size[0] / image.shape[1], size[1] / image.shape[0])
    image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    rows, columns = size[1] - image.shape[0], size[0] - image.shape[1]
    return np.pad(image, ((rows // 2, rows - rows // 2), (columns // 2, columns - columns // 2), (0, 0)))


def film(frames, size, path):
    video = VideoWriter(path)
    for number, image in enumerate(frames):
        video.add(fit(image, size), number / FPS)
    video.close()
    return path


def two_occupants(image):
    return np.hstack([image, cv2.flip(image, 1)])


class Head:
    """Scenes that hide the driver's head, wherever it goes in this footage."""

    def __init__(self, frames):
        self._picture = cv2.boundingRect(frames[0][..., 1].copy())  # between any black bars
        stage = FeatureStage(Settings())
        seats = [seat for at, image in enumerate(frames[::10]) for seat in stage.process(image, at / 3).seats[:1]]
        columns = [layout.NAMES.index(name) for name in ("nose_x", "nose_y", "head_size")]
        heads = VGA[1] * np.array([seat.values[columns] for seat in seats])
        low, high = np.nanpercentile(heads[:, :2], [5, 95], axis=0)
        margin = 0.35 * np.nanmedian(heads[:, 2])
        self._corners = np.clip([low - margin, high + margin], 0, VGA).astype(int).tolist()

    def lost_face(self, image):
        (left, top), (right, bottom) = self._corners
        image = image.copy()
        image[top:bottom, left:right] = image[top:bottom, left:right].mean(axis=(0, 1))
        return image

    def empty_seat(self, image):
        """The upper corner that is further from the head, enlarged."""
        (left, _), (right, _) = self._corners
        x, y, width, height = self._picture
        start = x if left > VGA[0] - right else x + width - width // 5
        return cv2.resize(image[y : y + height // 2, start : start + width // 5], VGA)
