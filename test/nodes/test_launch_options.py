"""A namespace, remapped topics and a share of the nodes, under the real `ros2 launch` wherever that is installed."""

import os
import re
import signal
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

from obr_ros import ObrError
from obr_ros.msg import Alert, CabinState
from obr_ros.nodes.plan import launch_plan

needs_launch = pytest.mark.skipif(not find_spec("launch_ros"), reason="launch_ros is not installed")
LAUNCH = "ros2", "launch", "obr_ros", "monitor.launch.py"


def test_a_host_starts_and_checks_only_its_own_nodes(tmp_path):
    arguments = {"source": "0", "models_folder": str(tmp_path)}
    assert launch_plan(arguments | {"nodes": "alerts,camera"})[0] == ["camera", "alerts"]
    with pytest.raises(ObrError, match="missing or damaged"):
        launch_plan(arguments | {"nodes": "features"})
    with pytest.raises(ObrError, match=r"'recorder' is none of .*: camera, features, classifier, alerts"):
        launch_plan(arguments | {"nodes": "recorder"})


@needs_launch
def test_two_launches_meet_in_a_namespace_on_remapped_topics(ros, nap_video):
    alerts, states = ros.hear(Alert, "/dms/alerts"), ros.hear(CabinState, "/cab/obr/state")
    ros.start(*LAUNCH, "namespace:=cab", "source:=topic:eye/compressed", "remap:=obr/alerts:=/dms/alerts")
    ros.wait(lambda: states)
    camera = ros.start(*LAUNCH, "namespace:=cab", f"source:={nap_video}", "nodes:=camera", "remap:=obr/image:=eye")
    ros.wait(lambda: "eyes_closed" in [alert.kind for alert in alerts])
    assert not (ros.alerts or ros.states)

    (pid,) = map(int, re.findall(r"process started with pid \[(\d+)", camera.log()))
    locks = (re.fullmatch(r"(/dev/shm/fast\w+_[0-9a-f]+)_el", file.path) for file in psutil.Process(pid).open_files())
    segments = [Path(lock[1]) for lock in locks if lock]
    assert segments
    os.kill(pid, signal.SIGKILL)
    ros.wait(lambda: not any(map(Path.exists, segments)))


@needs_launch
def test_a_wrong_remapping_starts_nothing(ros):
    launch = ros.start(*LAUNCH, "source:=demo", "remap:=obr/alerts=/dms/alerts")
    assert ros.finish(launch) != 0
    assert "remap must be like" in launch.log()
    assert "process started" not in launch.log()
