import cv2
import numpy as np
import pytest
from helpers.videos import write_video

from obr_ros.cli import main
from obr_ros.io.demo import Story, frames


def test_a_good_mounting(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        assert main(["check", "demo", "--seconds", "1"]) == 0
    assert "FIX" not in capsys.readouterr().out
    assert [cv2.imread(name).shape for name in ("check.jpg", "check-1.jpg")] == [(480, 640, 3)] * 2


@pytest.mark.parametrize(
    ("spoil", "fps", "advice"),
    [
        (lambda image: cv2.resize(image, (240, 180)), 15, "Face too small"),
        (lambda image: image // 5, 15, "Too dark"),
        (lambda image: image[:270], 15, "Hands out of view"),
        (lambda image: image, 5, "Frame rate too low"),
        (np.rot90, 15, "set picture.rotation_deg=90"),
        (lambda image: np.rot90(image, 2), 15, "set picture.rotation_deg=180"),
        (np.zeros_like, 15, "is the lens covered"),
    ],
)
def test_advice(tmp_path, capsys, spoil, fps, advice):
    spoilt = ((time_s, np.ascontiguousarray(spoil(image))) for time_s, image in frames(Story(1.5), fps=fps))
    main(["check", str(write_video(tmp_path / "v.mp4", spoilt)), "--out", str(tmp_path / "c.jpg")])
    assert any(line.startswith("FIX") and advice in line for line in capsys.readouterr().out.splitlines())


def test_an_absent_camera(capsys):
    assert main(["check", "/dev/video250"]) == 1
    assert "No picture came" in capsys.readouterr().out
