"""A video or a bag, as pictures, features, and the settings that it was recorded with."""

import logging
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from obr_ros.core.errors import ObrError, suggestion
from obr_ros.core.settings import Settings, Speed
from obr_ros.core.types import Features
from obr_ros.io import messages
from obr_ros.io.bag import cdr
from obr_ros.io.bag.files import bag_files
from obr_ros.io.bag.reader import Bag
from obr_ros.io.bag.records import Topic
from obr_ros.io.bag.settings import SETTINGS, parse_settings
from obr_ros.io.codec import decode
from obr_ros.io.messages import IMAGE_TYPES
from obr_ros.io.picture import Picture
from obr_ros.io.source import OVERLAY
from obr_ros.io.speed import SPEED_MPS, RecordedSpeed
from obr_ros.io.video import Video

log = logging.getLogger(__name__)


class VideoRecording:
    holds_features, holds_pictures, topic_name, settings = False, True, "", Settings()

    def __init__(self, path: Path) -> None:
        self._video = Video(path)
        self.path, self.files = path, [path]
        self.frames = round(self._video.duration_s * self._video.fps)

    def pictures(self) -> Iterator[Picture]:
        return self._video.pictures()

    def speed(self, settings: Speed) -> RecordedSpeed:
        return RecordedSpeed(iter(()), settings.timeout_s)


class BagRecording:
    """Unless a topic is chosen, features are preferred to images: they are what the recorded decisions rest on."""

    def __init__(self, path: Path, topic: str = "") -> None:
        self._bag = Bag(path)
        self.path, self.files = path, self._bag.files
        # The overlay is an image topic too, but never a camera's.
        cameras = [each for each in self._topics(*IMAGE_TYPES) if not each.name.endswith(OVERLAY)]
        self.topic = self._named(topic) if topic else self._only(self._topics(cdr.FEATURES) or cameras)
        self.topic_name, self.frames = self.topic.name, self._bag.counts[self.topic]
        self.holds_features = self.topic.type == cdr.FEATURES
        self._cameras = cameras if self.holds_features else [self.topic]
        self.holds_pictures = len(self._cameras) == 1
        self.settings = self._read_settings()

    def features(self) -> Iterator[Features]:
        for _, message in self._messages(self.topic):
            try:
                features = messages.read_features(message)
            except ObrError as error:
                cure = "Replay it with the version that recorded it, or choose an image topic with --topic."
                raise ObrError(f"{self.path}: {error}. {cure}") from None
            yield features

    def images(self) -> Iterator[tuple[float, Any]]:
        """Each message with its stamp, or with the time of receipt if it has none."""
        received = self._messages(self._cameras[0])
        head = list(islice(received, 2))
        # A simulation's first stamp is zero too, and its second then shows that they count from there.
        from_zero = 0 < messages.seconds(head[-1][1].header.stamp) < 1
        for number, (received_s, message) in enumerate(chain(head, received)):
            stamp_s = messages.seconds(message.header.stamp)
            yield stamp_s if stamp_s or (from_zero and not number) else received_s, message

    def pictures(self) -> Iterator[Picture]:
        return (Picture(time_s, partial(decode, message)) for time_s, message in self.images())

    def speed(self, settings: Speed) -> RecordedSpeed:
        return RecordedSpeed(self._speeds(settings.topic) if settings.topic else iter(()), settings.timeout_s)

    def _speeds(self, name: str) -> Iterator[tuple[float, float]]:
        """By time of receipt, moved to the images' clock."""
        topics = {each.name.lstrip("/"): each for each in self._topics(*SPEED_MPS)}
        if not (topic := topics.get(name.lstrip("/"))):
            log.warning("%s has no speed on '%s', so nothing is muted", self.path, name)
            return
        offset_s = next(self.images())[0] - next(self._messages(self._cameras[0]))[0]
        for received_s, message in self._bag.messages(topic):
            yield received_s + offset_s, SPEED_MPS[topic.type](message)

    def _messages(self, topic: Topic) -> Iterator[tuple[float, Any]]:
        received = self._bag.messages(topic)
        if not (first := next(received, None)):
            raise ObrError(f"{self.path}: no message of {topic.name} can be read.")
        return chain([first], received)

    def _topics(self, *types: str) -> list[Topic]:
        return sorted((each for each in self._bag.counts if each.type in types), key=lambda each: each.name)

    def _named(self, name: str) -> Topic:
        usable = {each.name.lstrip("/"): each for each in self._topics(cdr.FEATURES, *IMAGE_TYPES)}
        if not usable:
            return self._only([])
        if name.lstrip("/") not in usable:
            hint = suggestion(name, (each.name for each in usable.values()))
            raise ObrError(f"{self.path} has no images or features on '{name}'. {hint}")
        return usable[name.lstrip("/")]

    def _only(self, topics: list[Topic]) -> Topic:
        if len(topics) == 1:
            return topics[0]
        counts = self._bag.counts
        listed = "".join(f"\n  {each.name} ({each.type}, {counts[each]} messages)" for each in topics or counts)
        if topics:
            raise ObrError(f"{self.path} has several topics that could be used. Choose one with --topic:{listed}")
        raise ObrError(f"{self.path} holds no camera images and no features. Its topics are:{listed}")

    def _read_settings(self) -> Settings:
        topics = [each for each in self._topics(cdr.STRING) if each.name.endswith(SETTINGS)]
        if not topics:
            return Settings()
        with closing(self._bag.messages(topics[0])) as received:
            first = next(received, None)
        try:
            return parse_settings(first[1].data if first else "")
        except ObrError as error:
            raise ObrError(f"{self.path}: the recorded settings cannot be used: {error}") from None


Recording = VideoRecording | BagRecording


def open_recording(path: Path, topic: str = "") -> Recording:
    if not path.exists():
        raise ObrError(f"{path}: there is no such file or folder.")
    if bag_files(path):
        return BagRecording(path, topic)
    if path.is_dir():
        raise ObrError(f"{path} holds no videos or bags.")
    return VideoRecording(path)
