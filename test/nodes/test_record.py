"""Recording, replay and the overlay, on real DDS."""

import re
import signal
import time
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import cv2
import numpy as np
import pytest
from helpers.bags import START_S, write_bag
from helpers.videos import rows
from rosbags.highlevel import AnyReader
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import Image

from obr_ros import load_settings
from obr_ros.cli import main
from obr_ros.core.types import Features
from obr_ros.io.bag import cdr
from obr_ros.io.bag.recorder import Recorder
from obr_ros.io.bag.records import Topic
from obr_ros.io.codec import decode
from obr_ros.io.messages import seconds
from obr_ros.io.recording import open_recording
from obr_ros.io.video import Video
from obr_ros.msg import Alert, CabinState
from obr_ros.nodes.bystander import contained


def decisions(alerts):
    return [(each.kind, each.phase, each.onset, each.raised_at, each.ended_at, each.confidence) for each in alerts]


def topics(bag):
    with AnyReader([bag]) as reader:
        return {name: topic.msgcount for name, topic in reader.topics.items()}


def test_a_recording_holds_no_pictures_and_replays_exactly(ros, nap_video, tmp_path):
    bags = tmp_path / "bags"
    assert ros.finish(ros.obr("run", nap_video, "--record", bags, "--set", "eyes_closed.hold_s=1.5")) == 0
    (bag,) = bags.iterdir()
    counts, live = topics(bag), list(ros.alerts)
    assert set(counts) == {"/obr/settings", "/obr/features", "/obr/scores", "/obr/alerts", "/obr/state"}
    assert (counts["/obr/features"], counts["/obr/alerts"]) == (counts["/obr/scores"], 2)

    assert main(["analyze", str(bag), "--out", str(tmp_path / "out")]) == 0
    (row,) = rows(tmp_path / "out" / bag.name / "alerts.csv")
    times = [f"{ros.video_time_s(stamp):.3f}" for stamp in (live[1].onset, live[1].raised_at, live[1].ended_at)]
    assert list(row.values())[4:] == [*times, f"{live[1].confidence:.3f}"]

    ros.alerts.clear()
    clock = ros.hear(Clock, "/clock")
    assert ros.finish(ros.obr("run", bags, "--rate", "2", "--ros-args", "-p", "use_sim_time:=true")) == 0
    assert decisions(ros.alerts) == decisions(live)
    assert clock[-1].clock == ros.scores[-1].header.stamp
    assert list(bags.iterdir()) == [bag]


def test_an_image_bag_plays_every_frame_and_its_pictures_can_be_recorded(ros, nap_video, tmp_path):
    source = write_bag(tmp_path / "two", Video(nap_video), "sqlite3", jpeg=False, topics=("/cabin", "/road"))
    refused = ros.obr("run", source)
    assert ros.finish(refused) == 2
    assert "/road (sensor_msgs/msg/Image, 100 messages)" in refused.log()
    options = "--topic", "/cabin", "--rate", "3", "--record", tmp_path / "bags", "--pictures"
    assert ros.finish(ros.obr("run", source, *options)) == 0
    assert seconds(ros.raised("eyes_closed")[0].raised_at) - START_S == pytest.approx(3, abs=0.11)
    recording = open_recording(next((tmp_path / "bags").iterdir()))
    assert (recording.holds_features, recording.frames) == (True, 100)
    pictures, given = list(recording.pictures()), list(Video(nap_video))
    assert len(pictures) > 50
    same = given[round((pictures[-1].time_s - START_S) * 20)][1]
    assert np.abs(pictures[-1].load().astype(int) - same).mean() < 3


def test_a_late_recorder_gets_the_first_frame_and_a_killed_one_loses_under_two_seconds(ros, tmp_path):
    settings = {"source": "demo", "record.folder": tmp_path / "bags"}
    ros.start_graph(**settings)
    ros.wait(lambda: ros.states)
    recorder = ros.start_node("recorder", **settings)
    ros.wait(lambda: ros.scores and ros.video_time_s(ros.scores[-1].header.stamp) > 3)
    recorder.kill()
    killed_s = seconds(ros.scores[-1].header.stamp)
    features = list(open_recording(next((tmp_path / "bags").iterdir())).features())
    assert features[0].time_s == seconds(ros.scores[0].header.stamp)
    assert killed_s - features[-1].time_s < 2
    ros.spin(0.7)
    assert ros.states[-1].status == CabinState.STATUS_OK


def test_ctrl_c_closes_the_bag_with_the_alerts_ended(ros, tmp_path):
    nodes = ros.start_graph(("recorder", "alerts"), **{"record.folder": tmp_path / "bags"})
    ros.wait(lambda: ros.raised("not_monitored"))
    for process in nodes.values():
        process.send_signal(signal.SIGINT)
    assert [ros.finish(process, 2) for process in nodes.values()] == [0, 0]
    with AnyReader(list((tmp_path / "bags").iterdir())) as bag:
        *_, (connection, _, data) = bag.messages(bag.topics["/obr/alerts"].connections)
        assert bag.deserialize(data, connection.msgtype).phase == Alert.PHASE_ENDED


def test_a_recorder_that_fails_is_reported_and_alerts_go_on(ros, nap_video):
    run = ros.obr("run", nap_video, "--record", nap_video / "bags")
    assert ros.finish(run) == 2
    assert len(ros.raised("eyes_closed")) == 1
    assert run.log().count("Alerts go on") == 1
    assert any("has failed" in report.status[0].message for report in ros.diagnostics)


def test_a_clock_that_repeats_overwrites_no_bag(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "strftime", lambda _: "1970")
    for _ in range(2):
        Recorder(load_settings(changes={"record.folder": str(tmp_path)}), "/obr/settings").close()
    assert sorted(path.name for path in tmp_path.glob("*/*.mcap")) == ["1970-2_0.mcap", "1970_0.mcap"]


def test_the_view_serves_the_overlay(ros, nap_video, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    overlays = ros.hear(Image, "obr/overlay")
    run = ros.obr("run", nap_video, "--view")
    url = ros.wait(lambda: re.search(r"http://\S+", run.log()))[0]
    ros.wait(lambda: ros.scores)
    browser = build_opener(ProxyHandler({}))
    with browser.open(url + "stream", timeout=10) as stream:
        head = [stream.readline() for _ in range(4)]
        jpeg = stream.read(int(head[2].split()[1]))
    assert cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape == (480, 640, 3)
    with pytest.raises(HTTPError, match="404"):
        browser.open(url.rsplit("/", 2)[0] + "/stream")
    assert ros.finish(run) == 0
    warned = [each for each in overlays if tuple(decode(each)[-8, 2]) == (0, 110, 210)]
    assert ros.video_time_s(warned[0].header.stamp) == pytest.approx(3.1, abs=0.3)


def test_an_error_in_the_overlay_stays_there(ros):
    def broken(_):
        raise ValueError("no font")

    sent = ros.node.create_publisher(Clock, "tick", 5)
    ros.node.create_subscription(Clock, "tick", contained(ros.node, broken), 5)
    heard = ros.hear(Clock, "tick")
    ros.wait(lambda: sent.publish(Clock()) or len(heard) > 2)


def test_a_long_recording_is_split_into_files_of_one_bag(tmp_path, monkeypatch):
    monkeypatch.setattr("obr_ros.io.bag.recorder.FLUSH_S", 0.02)
    monkeypatch.setattr("obr_ros.io.bag.recorder.FILE_S", 0.1)
    recorder, times = Recorder(load_settings(changes={"record.folder": str(tmp_path)}), "/obr/settings"), []
    while len(list(tmp_path.glob("*/*.mcap"))) < 3:
        times.append(1.0 + len(times))
        recorder.add(
            Topic("/obr/features", cdr.FEATURES), times[-1], cdr.serialize(cdr.MESSAGES.features(Features(times[-1])))
        )
        time.sleep(0.01)
    recorder.close()
    assert [features.time_s for features in open_recording(recorder.folder).features()] == times
    assert topics(recorder.folder)["/obr/features"] == len(times)
