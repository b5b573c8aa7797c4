import cv2
import numpy as np

from obr_ros.core.settings import Camera
from obr_ros.io.camera import Device


def test_an_absent_device_gives_no_frame():
    assert Device("/dev/video250", Camera()).read() is None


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
