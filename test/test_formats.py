"""What users stored opens whole. The files in formats/ are of the drawn demo, and are never made again."""

from pathlib import Path

import pytest
from helpers.videos import raised, rows, watch

from obr_ros.cli import main
from obr_ros.io.demo import Act, Story, frames

FORMAT_1 = Path(__file__).with_name("formats") / "1"


def test_a_bundle_of_format_1_raises_its_alert():
    call = frames(Story(6.5, [Act("phone_talk_right", 2, 7)]), fps=10)
    alerts = raised(watch(call, **{"model": str(FORMAT_1 / "bundle"), "cues.enabled": False}))
    assert [(alert.kind, alert.behavior) for alert in alerts] == [("phone", "phone_talk_right")]


def test_a_bag_of_format_1_replays_with_its_own_settings(tmp_path):
    """The eyes are shut from 2 s to 4 s, and it was recorded with eyes_closed.hold_s=1.5."""
    assert main(["analyze", str(FORMAT_1 / "nap.mcap"), "--out", str(tmp_path), "--cache", str(tmp_path / ".c")]) == 0
    (alert,) = rows(tmp_path / "nap" / "alerts.csv")
    assert alert["kind"] == "eyes_closed" and float(alert["raised_s"]) == pytest.approx(3.5, abs=0.25)
    assert len([row for row in rows(tmp_path / "nap" / "frames.csv") if row["seat"] == "driver"]) == 50


def test_a_calibration_of_format_1_knows_the_road():
    staring = frames(Story(4, [Act("look_left", -1, 6)]), fps=10)
    alerts = raised(watch(staring, **{"calibration.file": str(FORMAT_1 / "calibration.json")}))
    assert [alert.kind for alert in alerts] == ["eyes_off_road"]
