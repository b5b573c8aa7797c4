import itertools
import json
import time

import pytest

from obr_ros.cli import main
from obr_ros.core.meter import STAGES
from obr_ros.io.video import Video


def test_bench_measures_the_real_graph_and_alerts_no_vehicle(ros, nap_video, tmp_path):
    bench = ros.obr("bench", nap_video, "--seconds", "3", "--json", tmp_path / "bench.json")
    assert ros.finish(bench) == 0, bench.log()
    report = json.loads((tmp_path / "bench.json").read_text())
    assert 10 < report["driver_frames"] <= report["frames"] <= 100
    assert list(report["nodes"]) == ["camera", "features", "classifier", "alerts"]
    assert all(node["cpu_ms"] > 0 and node["resident_mb"] > node["memory_mb"] > 0 for node in report["nodes"].values())
    assert report["total"]["cpu_ms"] == pytest.approx(sum(node["cpu_ms"] for node in report["nodes"].values()))
    for times in (*(report["stages_ms"][stage] for stage in STAGES), *report["latency_ms"].values()):
        assert 0 <= times["median"] <= times["p95"]
    assert all(f"\n{row} " in bench.log() for row in (*STAGES, "alert", "features", "total"))
    assert not (ros.alerts or ros.states or ros.diagnostics)


def test_a_machine_that_falls_behind_says_that_it_slows_the_body(ros, nap_video):
    """Frames come faster than the node can take them, and their stamps make the machine look three times slower."""
    from sensor_msgs.msg import Image

    from obr_ros.nodes.wire import NEWEST_QOS, image_message

    film = itertools.cycle([image for _, image in Video(nap_video)])
    publisher = ros.node.create_publisher(Image, "obr/image", NEWEST_QOS)
    ros.start_node("features", body_hz=120.0)
    ros.wait(publisher.get_subscription_count)
    start_s = time.time()

    def flood():
        for _ in range(20):
            publisher.publish(image_message(next(film), start_s + (time.time() - start_s) / 3))
            time.sleep(0.001)
        return next((each.status[0] for each in ros.diagnostics if "too busy" in each.status[0].message), None)

    report = ros.wait(flood)
    assert report.level == report.WARN and report.name.endswith("features")
    assert {pair.key: pair.value for pair in report.values}["body_hz"] == "60"


@pytest.fixture
def benched(monkeypatch):
    """Runs the command up to its measurement, and gives the source that it chose."""
    pytest.importorskip("rclpy", reason="there is no ROS 2 here")
    sources = []
    monkeypatch.setattr("obr_ros.nodes.bench.bench", lambda plan, _: sources.append(plan.settings.source))
    return lambda *args: (main(["bench", *map(str, args)]), sources[-1:])


def test_the_source_is_the_parameter_files_even_if_that_is_the_default_camera(benched, tmp_path):
    (tmp_path / "cab.yaml").write_text('source: "0"')
    assert benched("--json") == (0, ["demo"])
    assert benched("--params", tmp_path / "cab.yaml", "--json") == (0, ["0"])


def test_a_video_given_after_json_is_not_overwritten(benched, tmp_path, capsys):
    (video := tmp_path / "drive.mp4").write_bytes(b"footage")
    assert benched("--json", video) == (2, [])
    assert video.read_bytes() == b"footage" and "no earlier report" in capsys.readouterr().err
