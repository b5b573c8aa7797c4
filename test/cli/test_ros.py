"""Which ROS `obr run` accepts, and who can see its images."""

import os
import sys

import pytest

from obr_ros import ObrError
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


@pytest.mark.parametrize(("absent", "cure"), [("obr_ros.msg", "built without it"), ("rclpy", "Source its setup.bash")])
def test_what_is_missing_is_named(monkeypatch, absent, cure):
    monkeypatch.setitem(sys.modules, absent, None)
    with pytest.raises(ObrError, match=cure):
        need_ros("obr run", subnet=False)


def test_a_sourced_ros_over_the_wheels_is_refused(tmp_path, monkeypatch):
    pytest.importorskip("ros_wheels_bootstrapper", reason="this ROS is not the wheels")
    (tmp_path / "rclpy").mkdir()
    (tmp_path / "rclpy" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "rclpy")
    with pytest.raises(ObrError, match="shadows them"):
        need_ros("obr run", subnet=False)
