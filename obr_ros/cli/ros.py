"""What a command does before it imports the nodes."""

import os
from importlib.util import find_spec

from obr_ros.core.errors import ObrError


def need_ros(command: str) -> None:
    if not (find_spec("rclpy") and find_spec("obr_ros.msg")):
        raise ObrError(
            f"'{command}' needs ROS 2, and obr_ros was installed without it: the ROS wheels are for x86-64 Linux and "
            "Python 3.10 to 3.12. Source ROS 2 and install obr_ros again. 'obr analyze' works as it is."
        )
    os.environ.setdefault("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")  # the images show a face
