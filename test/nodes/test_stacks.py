"""What a vehicle's other software sees: our images in cv_bridge, our messages in C++, and Autoware's speed."""

import math
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers.ros import ROOT
from sensor_msgs.msg import CompressedImage, Image

from obr_ros.io.video import Video
from obr_ros.nodes.wire import NEWEST_QOS

EXAMPLE = ROOT / "examples/cpp"
PREFIXES = [Path(each) for each in (*os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep), sys.prefix) if each]
HEADERS = {folder.name: folder for prefix in PREFIXES[::-1] for folder in prefix.glob("include/*")}


def test_cv_bridge_reads_the_raw_and_compressed_images_and_the_overlay(ros, nap_video):
    bridge = pytest.importorskip("cv_bridge").CvBridge()
    raw, overlay = ros.hear(Image, "obr/image", NEWEST_QOS), ros.hear(Image, "obr/overlay")
    jpeg = ros.hear(CompressedImage, "obr/image/compressed", NEWEST_QOS)
    ros.obr("run", nap_video, "--set", "overlay=true")
    ros.wait(lambda: len(ros.scores) > 10 and overlay and overlay[-1].header == ros.scores[-1].header)
    pairs = ros.wait(lambda: [(one, other) for one in raw for other in jpeg if one.header == other.header])
    picture = bridge.imgmsg_to_cv2(pairs[0][0], "bgr8")
    assert any(np.array_equal(picture, frame) for _, frame in Video(nap_video))
    assert np.array_equal(bridge.imgmsg_to_cv2(pairs[0][0], "rgb8"), picture[..., ::-1])
    assert np.abs(bridge.compressed_imgmsg_to_cv2(pairs[0][1], "bgr8") - picture.astype(int)).mean() < 3
    assert np.median(np.abs(bridge.imgmsg_to_cv2(overlay[-1], "bgr8") - picture.astype(int))) < 5


@pytest.mark.skipif("obr_ros" not in HEADERS, reason="the generated C++ headers are not installed")
def test_a_cpp_program_is_built_on_the_generated_headers(tmp_path):
    includes = [f"-I{folder}" for folder in (EXAMPLE, *HEADERS.values())]
    source, program = Path(__file__).with_name("driver_watch_story.cpp"), tmp_path / "story"
    subprocess.run(["c++", "-std=c++17", "-Wall", "-Werror", *includes, source, "-o", program], check=True)
    subprocess.run([program], check=True)


@pytest.mark.skipif(not {"obr_ros", "rclcpp"} <= HEADERS.keys(), reason="rclcpp is not installed")
def test_the_cpp_subscriber_warns_of_sleep_and_of_a_monitor_that_has_died(ros, nap_video, tmp_path):
    subprocess.run(["cmake", "-S", EXAMPLE, "-B", tmp_path / "build", "-Wno-dev"], check=True)
    subprocess.run(["cmake", "--build", tmp_path / "build"], check=True)
    subscriber, run = ros.start(tmp_path / "build/subscriber"), ros.obr("run", nap_video)
    ros.wait(lambda: subscriber.log().endswith("monitoring=ok eyes_closed=2\n"))
    run.send_signal(signal.SIGSTOP)
    ros.wait(lambda: subscriber.log().endswith("monitoring=fault eyes_closed=2\n"))
    run.send_signal(signal.SIGCONT)
    ros.wait(lambda: subscriber.log().endswith("monitoring=fault\n"))


def test_autowares_speed_is_heard(ros):
    report = pytest.importorskip("autoware_vehicle_msgs.msg").VelocityReport(longitudinal_velocity=-2.5)
    publisher = ros.node.create_publisher(type(report), "/vehicle/status/velocity_status", 1)
    timer = ros.node.create_timer(0.05, lambda: publisher.publish(report))
    ros.obr("run", "demo", "--params", ROOT / "examples/autoware.yaml")
    ros.wait(lambda: ros.scores and ros.scores[-1].speed_mps == 2.5)
    timer.cancel()
    ros.wait(lambda: math.isnan(ros.scores[-1].speed_mps))
