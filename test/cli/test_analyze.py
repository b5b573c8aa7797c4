import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, suppress

import numpy as np
import pytest
from helpers.bags import cut_off, write_bag
from helpers.videos import rows, write_video
from rosbags.highlevel import AnyReader

from obr_ros.analysis import extraction
from obr_ros.cli import main
from obr_ros.core import layout
from obr_ros.io.bag import settings as bag_settings
from obr_ros.io.share import share_folder
from obr_ros.io.video import Video
from obr_ros.perception.features import FeatureStage

RESULTS = {"alerts.csv", "frames.csv", "report.html", "run.json", "topics.mcap"}


@pytest.fixture
def analyze(tmp_path):
    """Into out/, with a cache of its own."""

    def run(*args, out="out"):
        return main(["analyze", *map(str, args), "--out", str(tmp_path / out), "--cache", str(tmp_path / "cache")])

    return run


@pytest.fixture(scope="module")
def nap_cache(nap_video, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nap")
    assert main(["analyze", str(nap_video), "--out", str(folder), "--cache", str(folder / "cache")]) == 0
    return folder / "cache"


@pytest.fixture
def cached_nap(nap_video, nap_cache, tmp_path):
    """The video, with its features in the cache already."""
    shutil.copytree(nap_cache, tmp_path / "cache")
    return nap_video


def times(folder):
    return [float(row[name]) for row in rows(folder / "alerts.csv") for name in ("onset_s", "raised_s", "ended_s")]


def forbid_extraction(monkeypatch):
    monkeypatch.setattr(FeatureStage, "process", lambda *_: os._exit(9))


def test_a_video_gives_its_alerts(analyze, cached_nap, tmp_path):
    assert analyze(cached_nap) == 0
    (row,) = rows(tmp_path / "out/nap/alerts.csv")
    assert list(row.values())[:4] == ["driver", "eyes_closed", "eyes_closed", "warning"]
    assert [float(row[name]) for name in ("onset_s", "raised_s", "ended_s")] == pytest.approx([2, 3, 4.2], abs=0.11)


def test_no_alerts_leaves_the_header(analyze, cached_nap, tmp_path):
    assert analyze(cached_nap, "--set", "eyes_closed.hold_s=2.5") == 0
    header = "seat,kind,behavior,severity,onset_s,raised_s,ended_s,confidence\n"
    assert (tmp_path / "out/nap/alerts.csv").read_text() == header


def test_a_wrong_setting_stops_it_before_any_output(nap_video, tmp_path, capsys):
    assert main(["analyze", str(nap_video), "--out", str(tmp_path / "out"), "--set", "yawn.hold_s=2"]) == 2
    assert "Did you mean 'yawning.hold_s'?" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_a_wrong_parameter_file_is_not_blamed_on_the_inputs(analyze, nap_video, capsys):
    assert analyze(nap_video, "--params", "absent.yaml") == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "'absent.yaml' is neither a file nor a profile" in line


def test_it_needs_no_ros(nap_video, tmp_path):
    code = "import sys; sys.modules['rclpy'] = None; from obr_ros.cli import main; sys.exit(main())"
    subprocess.run([sys.executable, "-c", code, "analyze", nap_video, "--out", tmp_path], check=True)
    assert len(rows(tmp_path / "nap" / "alerts.csv")) == 1


def test_the_real_clips_give_every_alert_and_no_false_one(data, tmp_path):
    clips = [str(path) for path in sorted((data / "clips").iterdir()) if path.suffix != ".csv"]
    assert main(["analyze", *clips, "--out", str(tmp_path)]) == 0
    scorer = [sys.executable, data.parent / "tools/score_alerts.py", data / "clips/events.csv", tmp_path]
    subprocess.run([*scorer, "--min-recall=1", "--max-false=0"], check=True)


def test_one_clip_gives_the_same_alerts_in_every_container(analyze, cached_nap, tmp_path):
    write_bag(tmp_path / "in/raw", Video(cached_nap), "mcap", jpeg=False)
    write_bag(tmp_path / "in/day/sqlite", Video(cached_nap), "sqlite3", jpeg=False)
    write_bag(tmp_path / "in/day/jpeg.bag", Video(cached_nap), "ros1")
    assert analyze(cached_nap, tmp_path / "in") == 0
    out = tmp_path / "out"
    assert analyze(out / "raw/topics.mcap") == 0
    assert len(rows(out / "nap/alerts.csv")) == 1
    for name in ("raw", "day/sqlite", "topics"):
        assert (out / name / "alerts.csv").read_text() == (out / "nap/alerts.csv").read_text()
    assert (out / "topics/frames.csv").read_text() == (out / "raw/frames.csv").read_text()
    assert times(out / "day/jpeg") == pytest.approx(times(out / "nap"), abs=0.2)


def test_a_replay_starts_from_the_recorded_settings_but_not_their_paths(analyze, cached_nap, tmp_path):
    recorded = ["eyes_closed.hold_s=1.5", "eyes_closed.release_threshold=0.3", "record.folder=/somewhere"]
    analyze(cached_nap, *(f"--set={pair}" for pair in recorded))
    bag = tmp_path / "out/nap/topics.mcap"
    assert analyze(bag, "--set", "eyes_closed.threshold=0.5") == 0
    assert times(tmp_path / "out/topics")[1] == pytest.approx(3.5, abs=0.11)
    settings = json.loads((tmp_path / "out/topics/run.json").read_text())["settings"]
    assert settings == {"eyes_closed.hold_s": 1.5, "eyes_closed.release_threshold": 0.3, "eyes_closed.threshold": 0.5}


@pytest.mark.parametrize(("module", "name"), [(bag_settings, "FORMAT_VERSION"), (layout, "VERSION")])
def test_a_bag_of_another_format_or_layout_is_refused(analyze, nap_video, tmp_path, monkeypatch, capsys, module, name):
    with monkeypatch.context() as patch:
        patch.setattr(module, name, 99)
        analyze(nap_video)
    assert analyze(tmp_path / "out/nap/topics.mcap") == 2
    assert re.search("(format|layout) 99", capsys.readouterr().err)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["nap"]


def test_another_reader_decodes_our_topics_and_all_that_the_foxglove_layout_shows(analyze, cached_nap, tmp_path):
    analyze(cached_nap)
    with AnyReader([tmp_path / "out/nap/topics.mcap"]) as bag:
        heard = [(each.topic, bag.deserialize(data, each.msgtype)) for each, _, data in bag.messages()]
    counts = {"/obr/settings": 1, "/obr/features": 100, "/obr/scores": 100, "/obr/state": 25, "/obr/alerts": 2}
    assert Counter(topic for topic, _ in heard) == counts
    paths = re.findall(r'"value": "(/[\w/]+)\.(.*?)"', (share_folder() / "config/foxglove.json").read_text())
    assert len(paths) == 9
    for topic, path in paths:
        value = dict(heard)[topic]
        for step in re.findall(r"\w+", path):
            value = value[int(step)] if step.isdigit() else getattr(value, step)


def test_bad_inputs_are_named_and_lose_nothing_else(analyze, nap_video, tmp_path, capsys):
    (folder := tmp_path / "in").mkdir()
    (folder / "broken.mp4").write_text("hello")
    (folder / "notes.txt").write_text("hello")
    cut_off(write_bag(folder / "last", Video(nap_video)) / "last.mcap", 0.7)
    assert analyze(folder, tmp_path / "absent.mp4") == 2
    errors = capsys.readouterr().err
    assert all(text in errors for text in ("broken.mp4 is not a video", "absent.mp4: there is no", "2 of 3 inputs"))
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["last"]
    assert times(tmp_path / "out/last") == pytest.approx([2, 3, 3.45], abs=0.11)
    assert analyze(folder / "last") == 0  # from the cache
    assert "last.mcap is cut off" in capsys.readouterr().err
    assert "last.mcap is cut off" in (tmp_path / "out/last/report.html").read_text()


def test_a_rerun_replaces_its_own_results_and_nothing_else(analyze, cached_nap, tmp_path, monkeypatch, capsys):
    own = shutil.copy(cached_nap, tmp_path)
    assert analyze(own, "--video") == 0
    (folder := tmp_path / "out/nap").joinpath("labels.csv").write_text("mine")
    assert analyze(tmp_path, "--set", "eyes_closed.hold_s=1.5") == 0  # which passes over out/
    assert {path.name for path in folder.iterdir()} == {*RESULTS, "labels.csv"}
    before = {path: path.read_bytes() for path in folder.iterdir()}

    assert analyze(cached_nap) == analyze(own, cached_nap) == 2
    errors = capsys.readouterr().err
    assert f"holds the results of {own}" in errors
    assert "would share" in errors
    shutil.rmtree(tmp_path / "cache")
    forbid_extraction(monkeypatch)
    assert analyze(own) == 2
    assert "nap.mp4: the process that worked on it died" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert list(folder.parent.iterdir()) == [folder]


def test_the_cache_goes_by_content_and_by_the_settings_that_matter(analyze, cached_nap, tmp_path, monkeypatch):
    analyze(cached_nap)
    (cached,) = (tmp_path / "cache").glob("*.sqlite")
    cached.write_text("damaged" * 1000)
    assert analyze(cached_nap) == 0
    forbid_extraction(monkeypatch)
    copy = shutil.copy(cached_nap, tmp_path / "copy.mp4")
    assert analyze(copy, "--set", "eyes_closed.hold_s=0.5") == 0
    assert times(tmp_path / "out/copy")[1] == pytest.approx(2.5, abs=0.11)
    assert analyze(copy, "--set", f"models_folder={tmp_path}") == 2
    write_video(copy, list(Video(cached_nap))[:5])
    assert analyze(copy) == 2


def cached_frames(folder):
    for path in folder.glob("*.sqlite"):
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(path)) as cache:
            return cache.execute("SELECT count(*) FROM frames").fetchone()[0]
    return 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_resumes(analyze, nap_video, tmp_path, monkeypatch, how):
    slowed = (
        "import sys, time; from obr_ros.cli import main; from obr_ros.perception.features import FeatureStage as F;"
        "real = F.process; F.process = lambda *args: time.sleep(0.03) or real(*args); sys.exit(main())"
    )
    folders = "--out", tmp_path / "out", "--cache", tmp_path / "cache"
    command = [sys.executable, "-c", slowed, "analyze", nap_video, *folders]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as run:
        while cached_frames(tmp_path / "cache") < 30 and run.poll() is None:
            time.sleep(0.05)
        os.killpg(run.pid, how)
        assert run.stderr.read() == b""
    done = cached_frames(tmp_path / "cache")
    assert 30 <= done < 100
    assert not (tmp_path / "out/nap").exists()

    real = FeatureStage.process

    def only_what_is_left(stage, image, time_s):
        assert round(time_s * 20) >= done - 10
        return real(stage, image, time_s)

    monkeypatch.setattr(extraction, "WARM_UP_FRAMES", 10)
    monkeypatch.setattr(FeatureStage, "process", only_what_is_left)
    assert analyze(nap_video) == 0
    assert len(rows(tmp_path / "out/nap/frames.csv")) == 100
    assert times(tmp_path / "out/nap") == pytest.approx([2, 3, 4.2], abs=0.11)
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["nap"]


def test_the_video_and_the_pictures_show_the_alert(analyze, cached_nap, tmp_path):
    assert analyze(cached_nap, "--video", "--pictures") == 0
    shown, given = list(Video(tmp_path / "out/nap/annotated.mp4")), list(Video(cached_nap))
    assert [time_s for time_s, _ in shown] == pytest.approx([time_s for time_s, _ in given], abs=1e-3)
    assert np.abs(shown[70][1][60:400].astype(int) - given[70][1][60:400]).mean() < 4
    warned = [time_s for time_s, image in shown if np.abs(image[-8, 2].astype(int) - (0, 110, 210)).max() < 30]
    assert [warned[0], warned[-1] + 0.05] == pytest.approx(times(tmp_path / "out/nap")[1:], abs=1e-3)
    assert (tmp_path / "out/nap/report.html").read_text().count("data:image/jpeg") == 1
    assert analyze(cached_nap) == 0
    assert "data:image/jpeg" not in (tmp_path / "out/nap/report.html").read_text()


def test_a_topic_with_no_decodable_image_fails_every_time(analyze, tmp_path, capsys):
    bag = write_bag(tmp_path / "empty", [(n / 20, np.zeros((0, 0, 3), np.uint8)) for n in range(200)], jpeg=False)
    for _ in range(2):
        assert analyze(bag, "--video") == 2
        assert "no image of /cabin/image can be decoded" in capsys.readouterr().err
