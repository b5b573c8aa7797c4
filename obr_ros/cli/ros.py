"""What a command does before it imports the nodes."""

import logging
import os
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.types import Image
from obr_ros.io.frames import frames_of
from obr_ros.io.source import parse_source

RANGE = "ROS_AUTOMATIC_DISCOVERY_RANGE"


def need_ros(command: str, subnet: bool) -> None:
    if not find_spec("obr_ros.msg"):
        raise ObrError(
            f"'{command}' needs ROS 2, and this obr_ros was built without it: the ROS wheels exist only for x86-64 "
            "Linux and Python 3.10 to 3.12. Install it from source there, or with ROS 2 sourced. "
            "'obr analyze' works as it is."
        )
    if not (rclpy := _folder_of("rclpy")):
        raise ObrError(f"'{command}' needs the ROS 2 that obr_ros was built with. Source its setup.bash first.")
    if _folder_of("ros_wheels_bootstrapper") not in (None, rclpy):
        raise ObrError(
            f"This obr_ros runs on the ROS wheels, and the sourced ROS in {rclpy} shadows them. "
            "Use a shell with no ROS sourced, or install it into a new venv from this one."
        )
    if subnet:
        os.environ[RANGE] = "SUBNET"
    else:
        _stay_local()


def _folder_of(package: str) -> Path | None:
    spec = find_spec(package)
    return Path(spec.origin).parents[1] if spec and spec.origin else None


def _stay_local() -> None:
    """The images show a face. A range that the user has set stands, but sourcing ROS sets SUBNET by itself."""
    humble = os.environ.get("ROS_DISTRO") == "humble"  # which knows no range, only ROS_LOCALHOST_ONLY
    prefixes = os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep)
    sourced = any(Path(prefix, "share", "ros_environment").is_dir() for prefix in prefixes)
    if not os.environ.get(RANGE) or (sourced and not humble and os.environ[RANGE] == "SUBNET"):
        os.environ[RANGE] = "LOCALHOST"
        if sourced:
            logging.warning("ROS stays on this machine. To be seen from others, add --subnet.")
    if humble and os.environ[RANGE] == "LOCALHOST":
        os.environ["ROS_LOCALHOST_ONLY"] = "1"


def source_frames(settings: Settings, subnet: bool = False) -> Iterator[tuple[float, Image]]:
    if (source := parse_source(settings.source)).kind != "topic":
        return frames_of(source, settings.camera)
    need_ros("topic:", subnet)
    from obr_ros.nodes.tap import topic_frames

    return topic_frames(settings)
