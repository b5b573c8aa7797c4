"""Pictures to Features messages. This is the slow part, so its thread does nothing else."""

import logging
import queue
import threading
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TypeVar

from obr_ros.analysis.cache import Frame
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.types import Features, Image
from obr_ros.io.bag import cdr
from obr_ros.io.codec import BadImageError
from obr_ros.io.recording import Recording
from obr_ros.perception.features import FeatureStage

T = TypeVar("T")
log = logging.getLogger(__name__)

WARM_UP_FRAMES = 150  # seen again on resuming, for the trackers to settle as they had
AHEAD_FRAMES, BATCH_FRAMES = 6, 16


@dataclass
class Progress:
    """Where an earlier run stopped."""

    pictures: int = 0
    usable: bool = False  # whether any was
    occupants: dict[str, int] = field(default_factory=dict)

    def passed(self, picture: int, features: Features) -> None:
        self.pictures, self.usable = picture + 1, self.usable or not features.fault
        self.occupants |= {seat.seat: seat.occupant for seat in features.seats}


def extract(recording: Recording, settings: Settings, done: Progress) -> Generator[list[Frame], None, None]:
    frames = (
        (number, cdr.serialize(cdr.MESSAGES.features(each))) for number, each in _resumed(recording, settings, done)
    )
    while batch := list(islice(frames, BATCH_FRAMES)):
        yield batch


def _resumed(recording: Recording, settings: Settings, done: Progress) -> Iterator[tuple[int, Features]]:
    """A fresh stage counts occupants from the start, and a changed count would have a person's normal relearned."""
    offsets: dict[str, int] = {}
    for number, features in _features(recording, settings, done):
        if number < done.pictures:
            offsets |= {seat.seat: done.occupants.get(seat.seat, 0) - seat.occupant for seat in features.seats}
            continue
        if any(offsets.values()):
            seats = (
                replace(seat, occupant=max(0, seat.occupant + offsets.get(seat.seat, 0))) for seat in features.seats
            )
            features = replace(features, seats=tuple(seats))
        yield number, features


def _features(recording: Recording, settings: Settings, done: Progress) -> Iterator[tuple[int, Features]]:
    first, stage = max(0, done.pictures - WARM_UP_FRAMES), FeatureStage(settings)
    speed = recording.speed(settings.speed)
    bad, cause, number = 0, "", first
    for number, (time_s, image) in enumerate(_ahead(_images(recording, first)), first):
        if isinstance(image, str):
            bad, cause = bad + 1, cause or image
        stage.speedometer.set(speed.at(time_s), time_s)
        if features := stage.reject(image, time_s) if isinstance(image, str) else stage.process(image, time_s):
            yield number, features
    if bad > number - first and not done.usable:
        raise ObrError(f"{recording.path}: no image of {recording.topic_name} can be decoded: {cause}.")
    if bad:
        log.warning("%s: %d images cannot be decoded; of the first, %s", recording.path, bad, cause)


def _images(recording: Recording, first: int) -> Iterator[tuple[float, Image | str]]:
    """Each picture's pixels, or why it has none."""
    for picture in islice(recording.pictures(), first, None):
        try:
            yield picture.time_s, picture.load()
        except BadImageError as error:
            yield picture.time_s, str(error)


def _ahead(items: Iterable[T]) -> Iterator[T]:
    """Works the items out on another thread. Decoders release the GIL, so that is another core."""
    ready: queue.Queue[tuple[T] | Exception | None] = queue.Queue(AHEAD_FRAMES)

    def fill() -> None:
        try:
            for item in items:
                ready.put((item,))
            ready.put(None)
        except Exception as error:
            ready.put(error)

    threading.Thread(target=fill, daemon=True).start()
    while message := ready.get():
        if isinstance(message, Exception):
            raise message
        yield message[0]
