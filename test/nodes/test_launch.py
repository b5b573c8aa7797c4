"""The launch files, under the real `ros2 launch` wherever that is installed."""

import os
import re
import signal
from importlib.util import find_spec

import pytest
from obr_ros.msg import CabinState

from obr_ros import ObrError
from obr_ros.nodes.plan import launch_plan

needs_launch = pytest.mark.skipif(not find_spec("launch_ros"), reason="launch_ros is not installed")


def test_the_plan_follows_the_arguments():
    names, parameters = launch_plan({"source": "topic:/cam", "yawning.hold_s": "2", "params_file": "", "robot": "x"})
    assert names == ["features", "classifier", "alerts"]
    assert parameters == {"source": "topic:/cam", "yawning.hold_s": 2.0, "use_sim_time": False}
    with pytest.raises(ObrError, match="no file"):
        launch_plan({"source": "missing.mp4"})


@needs_launch
def test_launch_raises_an_alert_respawns_a_node_and_stops(ros, nap_video):
    launch = ros.start("ros2", "launch", "obr_ros", "monitor.launch.py", f"source:={nap_video}", "params_file:=paper")
    ros.wait(lambda: ros.raised("eyes_closed"))
    os.kill(int(re.search(r"alerts-\d\]: process started with pid \[(\d+)", launch.log())[1]), signal.SIGKILL)
    ros.wait(lambda: launch.log().count("process started") == 5)
    ros.wait_status(CabinState.STATUS_FAULT)  # only a new alerts node can say that the video has ended
    os.killpg(launch.pid, signal.SIGINT)
    assert ros.finish(launch, 3) == 0
    assert launch.log().count("finished cleanly") == 4
    assert "Traceback" not in launch.log()


@needs_launch
def test_a_wrong_setting_starts_nothing(ros):
    launch = ros.start("ros2", "launch", "obr_ros", "monitor.launch.py", "source:=demo", "yawning.hold_s:=99")
    assert ros.finish(launch) != 0
    assert "from 0 to 60 s" in launch.log()
    assert "process started" not in launch.log()
