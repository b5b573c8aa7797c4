"""What differs between ROS releases, and between rclpy and plain Python."""

import ast
import re
import runpy
from pathlib import Path

import numpy as np
import pytest
import setuptools
from packaging.requirements import Requirement
from rclpy.serialization import deserialize_message, serialize_message

from obr_ros import Monitor
from obr_ros.io.codec import decode
from obr_ros.io.demo import frames
from obr_ros.nodes.wire import MESSAGES, image_message

ROOT = Path(__file__).parents[1]


def sent(message):
    return deserialize_message(serialize_message(message), type(message))


def test_the_code_suits_humble_to_lyrical():
    for path in (path for folder in ("obr_ros", "launch", "examples") for path in (ROOT / folder).rglob("*.py")):
        ast.parse(text := path.read_text("utf-8"), feature_version=(3, 10))
        assert not re.search(r"\.warn\(|rclpy\.shutdown\(|with rclpy\.init", text), path


@pytest.mark.parametrize(("distro", "numpy_2"), [("humble", False), ("jazzy", False), ("lyrical", True)])
def test_installing_breaks_no_cv_bridge(monkeypatch, distro, numpy_2):
    given = {}
    monkeypatch.setenv("ROS_DISTRO", distro)
    monkeypatch.setattr(setuptools, "setup", lambda **arguments: given.update(arguments))
    runpy.run_path(str(ROOT / "setup.py"))
    wanted = {each.name: each.specifier for each in map(Requirement, given["install_requires"])}
    assert ("2.3" in wanted["numpy"]) == numpy_2
    assert not any(name.startswith(("opencv", "ros-jazzy")) for name in wanted)


def test_numpy_scalars_from_the_caller_reach_no_message():
    _, image = next(frames())
    result = Monitor().process(image, np.float32(1.5), np.float32(10))
    assert sent(MESSAGES.features(result.features)).speed_mps == sent(MESSAGES.scores(result.scores)).speed_mps == 10
    assert sent(MESSAGES.state(result.state, 1.5)).seats[0].occupied
    assert np.array_equal(decode(sent(image_message(image, 1.5))), image)


def test_an_alert_after_the_last_stamp_that_ros_can_hold_is_still_sent():
    assert sent(MESSAGES.header(2**31 + 0.5)).stamp.sec == 2**31 - 1
