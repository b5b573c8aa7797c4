import os
import signal
from importlib.util import find_spec
from pathlib import Path

import pytest
from _pytest.reports import CollectReport  # public only since pytest 7, and Humble has 6
from hypothesis import settings

NEEDS = {"test/nodes/": "rclpy", "test/docs/test_commands.py": "rclpy", "test/training/": "torch"}

os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"  # LiteRT 2.0 would announce them on stderr
signal.signal(signal.SIGINT, signal.default_int_handler)  # in a background job, children would inherit "ignore"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share dear fixtures go to one worker: all of training, and each other file."""
    for item in items:
        file = item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group("training" if file.startswith("test/training/") else Path(file).stem))


@pytest.hookimpl(tryfirst=True)
def pytest_make_collect_report(collector):
    """Skips a file before it is imported, if what it needs is absent."""
    for prefix, module in NEEDS.items():
        if isinstance(collector, pytest.Module) and collector.nodeid.startswith(prefix) and not find_spec(module):
            reason = (collector.nodeid, 0, f"{module} is not installed")
            return CollectReport(collector.nodeid, "skipped", reason, [])
    return None


@pytest.fixture(scope="session")
def data():
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the evaluation data (../shared/data) is absent")
    return folder


@pytest.fixture(scope="session")
def nap_video(tmp_path_factory):
    """The drawn driver shuts their eyes from 2 s to 4 s of 5."""
    from helpers.videos import NAP, write_video

    from obr_ros.io.demo import frames

    return write_video(tmp_path_factory.mktemp("videos") / "nap.mp4", frames(NAP, fps=20))


@pytest.fixture
def ros(tmp_path):
    pytest.importorskip("rclpy", reason="there is no ROS 2 here")
    from helpers.ros import Ros

    ros = Ros(tmp_path)
    yield ros
    ros.close()
