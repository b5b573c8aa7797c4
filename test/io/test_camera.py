from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from obr_ros.core.settings import Camera
from obr_ros.io.camera import Device


@pytest.mark.parametrize("name", ["/dev/video250", __file__])
def test_what_does_not_open_gives_no_frame_and_prints_nothing(name, capfd):
    assert Device(name, Camera()).read() is None
    assert capfd.readouterr().err == ""


def test_a_corrupt_frame_is_passed_over(monkeypatch):
    """With a stand-in for the hardware, which fails as OpenCV's MJPEG decoding does."""
    capture = Mock(**{"read.side_effect": [cv2.error(), (False, None), (True, np.ones((2, 2, 3), np.uint8))]})
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: capture)
    assert Device("0", Camera()).read().all()


def test_an_unplugged_camera_is_picked_up_again(monkeypatch, tmp_path):
    """With a stand-in for the hardware: a handle that was open when the plug was pulled never works again."""
    plug = {"in": True}

    class Capture:
        def __init__(self, *_):
            self.alive = plug["in"]

        def read(self):
            self.alive &= plug["in"]
            return self.alive, np.zeros((2, 2, 3), np.uint8)

        set = release = lambda *_: None

    monkeypatch.setattr(cv2, "VideoCapture", Capture)
    device, seen = Device(str(tmp_path), Camera()), []
    for plug["in"] in (True, False, False, True):
        seen.append(device.read() is not None)
    assert seen == [True, False, False, True]
