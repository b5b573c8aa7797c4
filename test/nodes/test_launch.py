"""The launch files, under the real `ros2 launch` wherever that is installed."""

import os
import re
import signal
import time
from importlib.util import find_spec

import pytest
from helpers.ros import NODES
from helpers.videos import rows, write_video
from rosgraph_msgs.msg import Clock

from obr_ros import ObrError
from obr_ros.cli import main
from obr_ros.io.demo import Story, frames
from obr_ros.io.messages import seconds
from obr_ros.msg import CabinState
from obr_ros.nodes.plan import launch_plan

needs_launch = pytest.mark.skipif(not find_spec("launch_ros"), reason="launch_ros is not installed")


def times(launch, event):
    """How often it has happened to one of the four nodes."""
    return len(re.findall(rf"(?:{'|'.join(NODES)})-\d\]: {event}", launch.log()))


def test_the_plan_follows_the_arguments():
    names, parameters = launch_plan({"source": "topic:/cam", "yawning.hold_s": "2", "params_file": "", "robot": "x"})
    assert names == ["features", "classifier", "alerts"]
    assert parameters == {"source": "topic:/cam", "yawning.hold_s": 2.0, "use_sim_time": False}
    names, parameters = launch_plan({"source": "topic:/cam", "record": "/bags", "overlay": "true"})
    assert (names[3:], parameters["record.folder"]) == (["overlay", "recorder"], "/bags")
    with pytest.raises(ObrError, match="no file"):
        launch_plan({"source": "missing.mp4"})


@needs_launch
def test_launch_raises_an_alert_respawns_a_node_and_stops(ros, nap_video):
    launch = ros.start("ros2", "launch", "obr_ros", "monitor.launch.py", f"source:={nap_video}", "params_file:=paper")
    ros.wait(lambda: ros.raised("eyes_closed"))
    os.kill(int(re.search(r"alerts-\d\]: process started with pid \[(\d+)", launch.log())[1]), signal.SIGKILL)
    ros.wait(lambda: times(launch, "process started") == 5)
    ros.wait_status(CabinState.STATUS_FAULT)  # only a new alerts node can say that the video has ended
    os.killpg(launch.pid, signal.SIGINT)
    assert ros.finish(launch) == 0
    assert times(launch, "process has finished cleanly") == 4
    assert "Traceback" not in launch.log()


@needs_launch
def test_launch_respawns_each_node_and_the_state_is_ok_again(ros, tmp_path):
    video = write_video(
        tmp_path / "drive.mp4", ((time_s, image[::2, ::2].copy()) for time_s, image in frames(Story(90), fps=10))
    )
    launch = ros.start("ros2", "launch", "obr_ros", "monitor.launch.py", f"source:={video}")
    ros.wait_status(CabinState.STATUS_OK)
    for name in NODES:
        os.kill(int(re.findall(rf"{name}-\d\]: process started with pid \[(\d+)", launch.log())[-1]), signal.SIGKILL)
        killed_s = time.time()
        ros.spin(0.8)
        ok_s = seconds(ros.wait_status(CabinState.STATUS_OK).header.stamp) - killed_s
        print(f"{name}: OK {ok_s:.1f} s after the kill")
    assert times(launch, "process started") == 2 * len(NODES)


@needs_launch
def test_a_wrong_setting_starts_nothing(ros):
    launch = ros.start("ros2", "launch", "obr_ros", "monitor.launch.py", "source:=demo", "yawning.hold_s:=99")
    assert ros.finish(launch) != 0
    assert "from 0 to 60 s" in launch.log()
    assert "process started" not in launch.log()


@needs_launch
@pytest.mark.parametrize("use_sim_time", ["true", "false"])
def test_a_launched_recording_replays_to_the_same_alerts(ros, nap_video, tmp_path, use_sim_time):
    arguments = f"source:={nap_video}", f"record:={tmp_path / 'bags'}", "eyes_closed.hold_s:=1.5"
    launch = ros.start("ros2", "launch", "obr_ros", "monitor.launch.py", *arguments, "not_monitored.startup_s:=30")
    (live,) = ros.wait(lambda: ros.raised("eyes_closed"))
    os.killpg(launch.pid, signal.SIGINT)
    assert ros.finish(launch) == 0
    assert main(["analyze", str(tmp_path / "bags"), "--out", str(tmp_path / "out")]) == 0
    (row,) = rows(next((tmp_path / "out").glob("*/alerts.csv")))
    assert float(row["raised_s"]) == pytest.approx(ros.video_time_s(live.raised_at), abs=1e-3)

    ros.alerts.clear()
    clock = ros.hear(Clock, "/clock")
    arguments = f"bag:={tmp_path / 'bags'}", "rate:=4", f"use_sim_time:={use_sim_time}"
    assert ros.finish(ros.start("ros2", "launch", "obr_ros", "replay.launch.py", *arguments)) == 0
    again, _ = ros.alerts
    assert (again.onset, again.raised_at, again.confidence) == (live.onset, live.raised_at, live.confidence)
    assert (
        bool(clock) == (seconds(ros.states[-1].header.stamp) < seconds(live.raised_at) + 2) == (use_sim_time == "true")
    )
