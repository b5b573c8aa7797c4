"""The annotated video, and a picture of each alert."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from obr_ros.core.meter import Meter
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import GAP_S, LOOP_S, TOLERANCE_S
from obr_ros.core.types import Image, Phase
from obr_ros.io.codec import BadImageError
from obr_ros.io.picture import Picture, to_jpeg
from obr_ros.io.recording import Recording
from obr_ros.io.video_writer import VideoWriter
from obr_ros.monitor import Result
from obr_ros.report.overlay import draw_overlay, shrunk

log = logging.getLogger(__name__)
PICTURE_ROWS, PICTURE_QUALITY = 360, 80


class Illustrator:
    def __init__(self, recording: Recording, settings: Settings, video: Path | None, pictures: bool) -> None:
        if not recording.holds_pictures:
            log.warning("%s has no camera topic, or several: the overlay is drawn on a plain ground", recording.path)
        self._settings = settings
        self._finder = _Finder(recording.pictures() if recording.holds_pictures else iter(()))
        self._video = VideoWriter(video) if video else None
        self._wants_pictures, self._meter = pictures, Meter()
        self.pictures: dict[int, bytes] = {}  # by the alert's row

    def add(self, result: Result) -> None:
        if not result.scores:
            return
        time_s = result.scores.time_s
        self._meter.add(time_s, (), usable=True)
        self._finder.advance(time_s)
        raised = [alert for alert in result.alerts if alert.phase == Phase.RAISED and self._wants_pictures]
        if not (self._video or raised):
            return
        image = draw_overlay(self._finder.image(), result.features, result.state, self._meter.fps, self._settings)
        if self._video:
            self._video.add(image, time_s)
        for _ in raised:
            self.pictures[len(self.pictures)] = to_jpeg(shrunk(image, PICTURE_ROWS), PICTURE_QUALITY)

    def close(self) -> None:
        if self._video:
            self._video.close()


class _Clock:
    """Makes stamps that loop comparable, by counting the laps."""

    def __init__(self) -> None:
        self._laps, self._last_s = 0, -float("inf")

    def read(self, time_s: float) -> tuple[int, float]:
        self._laps, self._last_s = self._laps + (time_s < self._last_s - LOOP_S), time_s
        return self._laps, time_s


class _Finder:
    """The picture of each frame. A recorder may have caught more pictures than features, or fewer."""

    def __init__(self, pictures: Iterator[Picture]) -> None:
        picture_clock, self._clock = _Clock(), _Clock()
        self._pictures = ((picture_clock.read(picture.time_s), picture) for picture in pictures)
        self._next = next(self._pictures, None)
        self._picture: Picture | None = None

    def advance(self, time_s: float) -> None:
        now = self._clock.read(time_s + TOLERANCE_S)
        while self._next and self._next[0] <= now:
            self._picture, self._next = self._next[1], next(self._pictures, None)
        if self._picture and abs(time_s - self._picture.time_s) > GAP_S:
            self._picture = None

    def image(self) -> Image | None:
        with suppress(BadImageError):
            return self._picture.load() if self._picture else None
        return None
