"""Each page's `obr` and `ros2` commands, typed in order into a folder with the files that the manual speaks of.

A video of the drawn driver stands in for the camera. test/training runs the commands of `obr-train`. Of `ros2`,
only our launch files and nodes are started; without the real `ros2 launch`, a launch line's settings are only checked.
"""

import itertools
import json
import re
import shutil
import signal
import time
from functools import partial
from importlib.util import find_spec

import pytest
from helpers.manual import PAGES, ROOT, pages_with
from helpers.videos import write_video

import obr_ros
from obr_ros.core.types import Status
from obr_ros.io.demo import Act, Story, frames
from obr_ros.msg import CabinState
from obr_ros.nodes.plan import launch_plan
from obr_ros.nodes.wire import image_message, jpeg_message
from obr_ros.perception.models import cache_folder, load_models

NAP = Story(3, [Act("eyes_closed", 1.2, 4)])
OWN_CLASSES = ["normal", "phone_talk_right", "drinking", "chewing", "reading", "no_belt"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    write_video(folder / "drive.mp4", frames(NAP, fps=10))
    (folder / "my.yaml").write_text("yawning: {hold_s: 2}\n")
    manifest = shutil.copytree(ROOT / "test/formats/1/bundle", folder / "cab") / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"classes": OWN_CLASSES}))
    (folder / "etc/obr").mkdir(parents=True)
    (folder / "etc/obr/monitor.yaml").write_text(here((ROOT / "config/vehicle/monitor.yaml").read_text()))
    shutil.copytree(ROOT / "examples", folder / "src/obr_ros/examples")
    load_models()
    for name in ("models", "opt/obr/models", ".cache/obr_ros/models"):
        shutil.copytree(cache_folder(), folder / name)
    return folder


@pytest.fixture
def desk(files, tmp_path, monkeypatch):
    """It is also the home folder, and stands for the root of /opt and /etc."""
    folder = shutil.copytree(files, tmp_path / "desk")
    monkeypatch.chdir(folder)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / ".cache"))
    return folder


def here(word):
    word = re.sub(r"^(source:=)?(0|/dev/video0)$", r"\1drive.mp4", word)
    return re.sub(r"(^|[= ])/(opt|etc)/", r"\1\2/", word)


def publish(ros, topic):
    """As a camera's driver would."""
    to_message = partial(jpeg_message, quality=90) if topic.endswith("compressed") else image_message
    pictures = itertools.cycle([image for _, image in frames(Story(1), fps=10)])
    publisher = ros.node.create_publisher(type(to_message(next(pictures), 0.0)), topic, 1)
    ros.node.create_timer(0.1, lambda: publisher.publish(to_message(next(pictures), time.time())))


def watch(ros, process, status=Status.OK):
    """Until the state is that, and then Ctrl-C."""
    namespace = re.search(r"(?:__ns|namespace):=(\S+)|$", " ".join(map(str, process.args)))[1]
    states = ros.hear(CabinState, f"{namespace or ''}/obr/state")
    ros.wait(lambda: process.poll() is not None or any(state.status == status for state in states), 60)
    process.send_signal(signal.SIGINT)
    assert ros.finish(process) == 0, process.log()
    assert any(state.status == status for state in states), process.log()


def obr(ros, words):
    process = ros.obr(*words, *["--seconds", "1"] * (words[0] == "bench"))
    if words[0] == "run" and words[1].startswith(("demo", "topic:")):
        watch(ros, process)
        return
    status, said = (2, "Coral") if "device=coral" in words else (0, "raised" * (words[:2] == ["run", "drive.mp4"]))
    assert ros.finish(process) == status, process.log()
    assert said in process.log()


def ros2(ros, words):
    verb, package, name, *arguments = [*words, ""][:3] + words[3:]
    if (verb, package) == ("run", "obr_ros"):
        watch(ros, ros.start_node(name, *arguments[1:]), Status.FAULT)
    elif (verb, package) == ("launch", "obr_ros"):
        assert (ROOT / "launch" / name).is_file()
        given = dict(argument.split(":=", 1) for argument in arguments)
        assert launch_plan({"source": given.get("bag", ""), **given})
        if find_spec("launch_ros") and "nodes" not in given:  # part of a graph has no state to watch
            watch(ros, ros.start("ros2", *words))


@pytest.mark.parametrize("page", pages_with("obr", "ros2"), ids=str)
def test_the_commands_work(page, desk, ros):
    if page.path.stem == "evaluation":  # its sheet labels the demo
        (desk / "labels.csv").write_text(page.blocks("csv")[0])
        (desk / "drives").mkdir()
        write_video(desk / "drives/demo.mp4", frames(fps=3))
    commands = [list(map(here, words)) for words in page.commands("obr", "ros2")]
    typed = "".join(page.blocks("sh"))
    typed += (desk / "etc/obr/monitor.yaml").read_text() * ("monitor.yaml" in typed)
    for topic in set(re.findall(r"topic:([\w/]+)", typed)):
        publish(ros, topic)
    for program, *words in commands:
        print("$", program, *words)
        {"obr": obr, "ros2": ros2}[program](ros, words)


@pytest.mark.parametrize("page", [page for page in PAGES if "obr_ros." in "".join(page.blocks("python"))], ids=str)
def test_the_python_runs(page, desk):
    time_s, image = next(frames(NAP))
    for block in page.blocks("python"):
        exec(block, {"obr_ros": obr_ros, "image_bgr": image, "time_s": time_s})
