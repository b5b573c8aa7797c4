"""The pictures of any source that needs no ROS."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Camera
from obr_ros.core.types import Image
from obr_ros.io.source import Source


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
    return ((picture.time_s, picture.load()) for picture in recording.pictures())
