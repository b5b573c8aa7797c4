"""What a command does before it imports the nodes."""

import os
from collections.abc import Iterator
from importlib.util import find_spec

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.types import Image
from obr_ros.io.frames import frames_of
from obr_ros.io.source import parse_source


def need_ros(command: str) -> None:
    if not (find_spec("rclpy") and find_spec("obr_ros.msg")):
        raise ObrError(
            f"'{command}' needs ROS 2, and obr_ros was installed without it: the ROS wheels are for x86-64 Linux and "
            "Python 3.10 to 3.12. Source ROS 2 and install obr_ros again. 'obr analyze' works as it is."
        )
    os.environ.setdefault("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")  # the images show a face


def source_frames(settings: Settings) -> Iterator[tuple[float, Image]]:
    if (source := parse_source(settings.source)).kind != "topic":
        return frames_of(source, settings.camera)
    need_ros("topic:")
    from obr_ros.nodes.tap import topic_frames

    return topic_frames(settings)
