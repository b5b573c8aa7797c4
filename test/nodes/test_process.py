"""A node's process: its transport, and its end when it hangs."""

import os
import signal
import sys
from pathlib import Path

import pytest

from obr_ros.nodes.transport import VARIABLES, choose_profile

PROFILE, RANGE = "FASTRTPS_DEFAULT_PROFILES_FILE", "ROS_AUTOMATIC_DISCOVERY_RANGE"
NODE = """
import sys, time, cv2
from obr_ros.nodes import alerts, process, watchdog
def stuck(*_):
    time.sleep(600)
watchdog.HUNG_S = 3
{fault}
sys.exit(process.run_node("{name}"))
"""


@pytest.mark.parametrize(
    ("environment", "images", "profile"),
    [
        ({RANGE: "SUBNET"}, True, "fastdds.xml"),
        ({RANGE: "LOCALHOST"}, True, "fastdds_localhost.xml"),
        ({RANGE: "LOCALHOST", "ROS_DISTRO": "humble"}, True, "fastdds.xml"),
        ({"ROS_LOCALHOST_ONLY": "1", "ROS_DISTRO": "humble"}, True, "fastdds_localhost.xml"),
        ({RANGE: "LOCALHOST"}, False, "fastdds_small.xml"),
        ({PROFILE: "mine.xml"}, True, "mine.xml"),
        ({"FASTDDS_DEFAULT_PROFILES_FILE": "mine.xml"}, True, "mine.xml"),
    ],
)
def test_the_profile_suits_the_discovery_and_yields_to_the_users(monkeypatch, environment, images, profile):
    monkeypatch.setattr(os, "environ", dict(environment))
    choose_profile(images)
    assert {Path(path).name for name, path in os.environ.items() if name in VARIABLES} == {profile}


def test_a_node_that_hangs_ends_and_says_where_but_one_with_no_camera_waits(ros):
    def start(name, fault):
        return ros.start(sys.executable, "-c", NODE.format(name=name, fault=fault), "--ros-args", "-p", "source:=250")

    waiting = start("camera", "")
    hung = start("alerts", "alerts.AlertsNode._report = stuck"), start("camera", "cv2.VideoCapture = stuck")
    assert [ros.finish(node) for node in hung] == [-signal.SIGALRM] * 2
    assert all("in stuck" in node.log() for node in hung)
    ros.spin(1)
    assert waiting.poll() is None


@pytest.mark.parametrize(("distro", "variable"), [("", PROFILE), ("humble", PROFILE), ("kilted", VARIABLES[1])])
def test_only_the_releases_own_variable_names_the_profile(monkeypatch, distro, variable):
    monkeypatch.setattr(os, "environ", {"ROS_DISTRO": distro})
    choose_profile(publishes_images=True)
    assert set(os.environ) == {"ROS_DISTRO", variable}
