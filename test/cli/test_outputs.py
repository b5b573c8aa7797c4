"""Output is written whole or not at all, and never over an input or a file that is not ours."""

import pytest
from helpers.results import story_frames, write_results
from helpers.stories import ASLEEP, ROAD

from obr_ros.cli import evaluate, main


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture
def score(tmp_path):
    write_results(tmp_path / "drive", story_frames([(2, ROAD), (2, ASLEEP), (1, ROAD)]))
    (tmp_path / "labels.csv").write_text("label,start_s,end_s\neyes_closed,2,4\n")
    return lambda *options: main(["evaluate", str(tmp_path), "--labels", str(tmp_path / "labels.csv"), *options])


def test_an_evaluation_that_fails_half_way_leaves_the_one_before(score, tmp_path, monkeypatch):
    def fail(*_):
        raise OSError("No space left on device")

    assert score() == 0
    before = contents(tmp_path)
    monkeypatch.setattr(evaluate, "write_evaluation", fail)
    assert score("--set", "eyes_closed.hold_s=3") == 2
    assert contents(tmp_path) == before


def test_an_evaluation_spares_the_users_parameter_file(score, tmp_path, capsys):
    (mine := tmp_path / "tuned.yaml").write_text("yawning.hold_s: 2  # mine")
    assert score() == 2
    assert "tuned.yaml is not an earlier evaluation's" in capsys.readouterr().err
    assert score("--params", str(mine)) == 0
    assert mine.read_text().endswith("# mine")
    assert "ros__parameters" in (tmp_path / "tuned-2.yaml").read_text()


def test_an_analysis_spares_a_file_that_only_has_a_results_name(nap_video, tmp_path, capsys):
    (tmp_path / "nap").mkdir()
    (tmp_path / "nap/frames.csv").write_text("my labels")
    assert main(["analyze", str(nap_video), "--out", str(tmp_path), "--cache", str(tmp_path / "cache")]) == 2
    assert "frames.csv is not a result of ours" in capsys.readouterr().err
    assert contents(tmp_path / "nap") == {"frames.csv": b"my labels"}


def test_a_check_spares_the_photo_that_it_checks(tmp_path, capsys):
    (photo := tmp_path / "cab.jpg").write_bytes(b"mine")
    assert main(["check", str(photo), "--out", str(photo)]) == 2
    assert ("is an input" in capsys.readouterr().err, photo.read_bytes()) == (True, b"mine")
