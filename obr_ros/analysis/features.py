"""A recording's features, from wherever they are cheapest: the bag, the cache, or the pictures."""

import logging
import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from obr_ros.analysis.cache import FeatureCache
from obr_ros.analysis.cache_key import cache_key
from obr_ros.analysis.child import Child
from obr_ros.analysis.extraction import Progress, extract
from obr_ros.analysis.notes import kept_notes
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.types import Features
from obr_ros.io import messages
from obr_ros.io.bag import cdr
from obr_ros.io.bag.recording import BagRecording
from obr_ros.io.recording import Recording

log = logging.getLogger(__name__)


def features_of(recording: Recording, settings: Settings, cache_folder: Path) -> Generator[Features, None, None]:
    """They have always been through a message, so that a first run, a second and a replay decide alike."""
    if isinstance(recording, BagRecording) and recording.holds_features:
        yield from recording.features()
        return
    try:
        cache_folder.mkdir(parents=True, exist_ok=True)
        path = cache_folder / f"{cache_key(recording, settings, cache_folder)}.sqlite"
        with closing(FeatureCache(path)) as cache:
            yield from _through(cache, recording, settings)
    except sqlite3.Error as error:
        raise ObrError(f"The cache in {cache_folder} cannot be used ({error}). Choose another with --cache.") from None


def _through(cache: FeatureCache, recording: Recording, settings: Settings) -> Iterator[Features]:
    done = Progress()
    for number, message in cache:
        done.passed(number, features := _read(message))
        yield features
    if cache.notes is not None:
        for note in cache.notes:
            log.warning("%s", note)
        return
    with (
        kept_notes() as notes,
        closing(Child(str(recording.path), lambda: extract(recording, settings, done))) as child,
    ):
        for frame in chain.from_iterable(child):
            cache.add(frame)
            yield _read(frame[1])
    cache.complete(notes)


def _read(message: bytes) -> Features:
    return messages.read_features(cdr.deserialize(message, cdr.FEATURES))
