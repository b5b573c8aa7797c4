"""The pictures of any source that needs no ROS."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Camera
from obr_ros.core.types import Image
from obr_ros.io.picture import Picture
from obr_ros.io.source import Source

log = logging.getLogger(__name__)


def frames_of(source: Source, camera: Camera) -> Iterator[tuple[float, Image]]:
    """Until the recording ends, or the device fails. Each kind imports only its own libraries, to save memory."""
    if source.kind == "demo":
        from obr_ros.io.demo import demo_frames

        return demo_frames(camera.fps)
    if source.kind == "video":
        from obr_ros.io.video import Video

        return iter(Video(Path(source.name)))
    return _of_device(source, camera) if source.kind == "device" else _of_bag(source)


def _of_device(source: Source, camera: Camera) -> Iterator[tuple[float, Image]]:
    from obr_ros.io.camera import Device

    with closing(Device(source.name, camera)) as device:
        while (image := device.read()) is not None:
            yield time.monotonic(), image


def _of_bag(source: Source) -> Iterator[tuple[float, Image]]:
    from obr_ros.io.bag.recording import BagRecording

    if not (recording := BagRecording(Path(source.name), source.topic)).holds_pictures:
        raise ObrError(f"{source.name} holds features, and no one camera's pictures.")
    return _decoded(recording.pictures(), source.name)


def _decoded(pictures: Iterator[Picture], name: str) -> Iterator[tuple[float, Image]]:
    from obr_ros.io.codec import BadImageError

    causes = set()
    for picture in pictures:
        try:
            yield picture.time_s, picture.load()
        except BadImageError as error:
            if str(error) not in causes:
                log.warning("%s: an image is passed over: %s", name, error)
            causes.add(str(error))
