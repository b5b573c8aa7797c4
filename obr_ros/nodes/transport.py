"""Chooses the Fast DDS profile, since the default shared memory is smaller than one frame."""

import os

from obr_ros.io.share import share_folder

VARIABLES = "FASTRTPS_DEFAULT_PROFILES_FILE", "FASTDDS_DEFAULT_PROFILES_FILE"  # up to Jazzy, and from Kilted on


def choose_profile(publishes_images: bool) -> None:
    """Before ROS starts. A profile that the user has set stands."""
    if not any(variable in os.environ for variable in VARIABLES):
        name = ("fastdds_localhost" if _local() else "fastdds") if publishes_images else "fastdds_small"
        os.environ[profile_variable()] = str(share_folder() / "config" / f"{name}.xml")


def profile_variable() -> str:
    """This release's. Given both, Kilted reads the file twice and logs errors. The wheels are Jazzy."""
    old, new = VARIABLES
    return old if os.environ.get("ROS_DISTRO", "") in ("", "humble", "iron", "jazzy") else new


def _local() -> bool:
    get = os.environ.get
    ranged = get("ROS_AUTOMATIC_DISCOVERY_RANGE") == "LOCALHOST" and get("ROS_DISTRO") != "humble"  # which has no range
    return ranged or get("ROS_LOCALHOST_ONLY") == "1"
