"""A bag as pictures, features, and the settings that it was recorded with."""

import logging
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings, Speed
from obr_ros.core.types import Features
from obr_ros.io import messages
from obr_ros.io.bag import cdr
from obr_ros.io.bag.choice import cameras, choose_topic, named
from obr_ros.io.bag.reader import Bag
from obr_ros.io.bag.records import Topic
from obr_ros.io.bag.settings import SETTINGS, parse_settings
from obr_ros.io.codec import decode
from obr_ros.io.picture import Picture
from obr_ros.io.speed import SPEED_MPS, RecordedSpeed

log = logging.getLogger(__name__)


class BagRecording:
    def __init__(self, path: Path, topic: str = "") -> None:
        self._bag = Bag(path)
        self.path, self.files = path, self._bag.files
        self.topic = choose_topic(self._bag, topic)
        self.topic_name, self.frames = self.topic.name, self._bag.counts[self.topic]
        self.holds_features = self.topic.type == cdr.FEATURES
        self._cameras = cameras(self._bag) if self.holds_features else [self.topic]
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
        return ((time_s, message) for time_s, _, message in self._timed_images())

    def pictures(self) -> Iterator[Picture]:
        return (Picture(time_s, partial(decode, message)) for time_s, message in self.images())

    def speed(self, settings: Speed) -> RecordedSpeed:
        return RecordedSpeed(self._speeds(settings.topic) if settings.topic else iter(()), settings.timeout_s)

    def _timed_images(self) -> Iterator[tuple[float, float, Any]]:
        """Each image's time, its time of receipt, and its message."""
        received = self._messages(self._cameras[0])
        head = list(islice(received, 2))
        # A simulation's first stamp is zero too, and its second then shows that they count from there.
        from_zero = 0 < messages.seconds(head[-1][1].header.stamp) < 1
        for number, (received_s, message) in enumerate(chain(head, received)):
            stamp_s = messages.seconds(message.header.stamp)
            yield stamp_s if stamp_s or (from_zero and not number) else received_s, received_s, message

    def _speeds(self, name: str) -> Iterator[tuple[float, float]]:
        """By time of receipt, moved to the images' clock."""
        if not (topic := named(self._bag.topics(*SPEED_MPS), name)):
            log.warning("%s has no speed on '%s', so nothing is muted", self.path, name)
            return
        first_s, first_received_s, _ = next(self._timed_images())
        for received_s, message in self._bag.messages(topic):
            yield received_s + (first_s - first_received_s), SPEED_MPS[topic.type](message)

    def _messages(self, topic: Topic) -> Iterator[tuple[float, Any]]:
        received = self._bag.messages(topic)
        if not (first := next(received, None)):
            raise ObrError(f"{self.path}: no message of {topic.name} can be read.")
        return chain([first], received)

    def _read_settings(self) -> Settings:
        topics = [each for each in self._bag.topics(cdr.STRING) if each.name.endswith(SETTINGS)]
        if not topics:
            return Settings()
        with closing(self._bag.messages(topics[0])) as received:
            first = next(received, None)
        try:
            return parse_settings(first[1].data if first else "")
        except ObrError as error:
            raise ObrError(f"{self.path}: the recorded settings cannot be used: {error}") from None
