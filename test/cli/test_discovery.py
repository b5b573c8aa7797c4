"""Who can see the images of `obr run`."""

import os

import pytest

from obr_ros.cli.ros import RANGE, need_ros

pytest.importorskip("rclpy", reason="rclpy is not installed")


@pytest.mark.parametrize(
    ("distro", "given", "subnet", "expected"),
    [
        ("", None, False, ("LOCALHOST", None)),
        ("", "SUBNET", False, ("SUBNET", None)),
        ("jazzy", "SUBNET", False, ("LOCALHOST", None)),  # as sourcing ROS leaves it
        ("jazzy", "SUBNET", True, ("SUBNET", None)),
        ("jazzy", "SYSTEM_DEFAULT", False, ("SYSTEM_DEFAULT", None)),
        ("humble", None, False, ("LOCALHOST", "1")),
        ("humble", "SUBNET", False, ("SUBNET", None)),
    ],
)
def test_discovery_stays_on_this_machine_unless_the_user_asks(tmp_path, monkeypatch, distro, given, subnet, expected):
    (tmp_path / "share/ros_environment").mkdir(parents=True)
    sourced = {"ROS_DISTRO": distro, "AMENT_PREFIX_PATH": str(tmp_path)} if distro else {}
    monkeypatch.setattr(os, "environ", sourced | ({RANGE: given} if given else {}))
    need_ros("obr run", subnet)
    assert (os.environ[RANGE], os.environ.get("ROS_LOCALHOST_ONLY")) == expected
