import subprocess
import sys

import pytest
from helpers.videos import rows

from obr_ros.cli import main


def test_a_video_gives_its_alerts(nap_video, tmp_path):
    assert main(["analyze", str(nap_video), "--out", str(tmp_path)]) == 0
    (row,) = rows(tmp_path / "nap" / "alerts.csv")
    assert list(row.values())[:4] == ["driver", "eyes_closed", "eyes_closed", "warning"]
    assert [float(row[name]) for name in ("onset_s", "raised_s", "ended_s")] == pytest.approx([2, 3, 4.2], abs=0.11)


def test_no_alerts_leaves_the_header(nap_video, tmp_path):
    assert main(["analyze", str(nap_video), "--out", str(tmp_path), "--set", "eyes_closed.hold_s=2.5"]) == 0
    header = "seat,kind,behavior,severity,onset_s,raised_s,ended_s,confidence\n"
    assert (tmp_path / "nap" / "alerts.csv").read_text() == header


def test_a_wrong_setting_stops_it_before_any_output(nap_video, tmp_path, capsys):
    assert main(["analyze", str(nap_video), "--out", str(tmp_path / "out"), "--set", "yawn.hold_s=2"]) == 2
    assert "Did you mean 'yawning.hold_s'?" in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_it_needs_no_ros(nap_video, tmp_path):
    code = "import sys; sys.modules['rclpy'] = None; from obr_ros.cli import main; sys.exit(main())"
    subprocess.run([sys.executable, "-c", code, "analyze", nap_video, "--out", tmp_path], check=True)
    assert len(rows(tmp_path / "nap" / "alerts.csv")) == 1


def test_the_real_clips_give_every_alert_and_no_false_one(data, tmp_path):
    clips = [str(path) for path in sorted((data / "clips").iterdir()) if path.suffix != ".csv"]
    assert main(["analyze", *clips, "--out", str(tmp_path)]) == 0
    scorer = [sys.executable, data.parent / "tools/score_alerts.py", data / "clips/events.csv", tmp_path]
    subprocess.run([*scorer, "--min-recall=1", "--max-false=0"], check=True)
