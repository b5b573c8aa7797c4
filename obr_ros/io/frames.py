"""The pictures of any source that needs no ROS."""

import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Camera
from obr_ros.core.types import Image
from obr_ros.io.camera import Device
from obr_ros.io.demo import demo_frames
from obr_ros.io.recording import open_recording
from obr_ros.io.source import Source


def frames_of(source: Source, camera: Camera) -> Iterator[tuple[float, Image]]:
    """Until the recording ends, or the device fails."""
    if source.kind == "demo":
        yield from demo_frames(camera.fps)
    elif source.kind == "device":
        with closing(Device(source.name, camera)) as device:
            while (image := device.read()) is not None:
                yield time.monotonic(), image
    elif (recording := open_recording(Path(source.name), source.topic)).holds_pictures:
        yield from ((picture.time_s, picture.load()) for picture in recording.pictures())
    else:
        raise ObrError(f"{source.name} holds features, and no one camera's pictures.")
