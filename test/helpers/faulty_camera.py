"""The real camera node, on a stand-in for the hardware. A file says what the camera shows, and how it fails."""

import itertools
import json
import sys
import time
from pathlib import Path

import cv2
import numpy as np
from videos import DRIVE  # beside this script

from obr_ros.io.demo import Act, Story, frames
from obr_ros.nodes import camera
from obr_ros.nodes.process import run_node

CONTROL, FPS, WIDTH = Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])
SIZE = WIDTH, WIDTH * 3 // 4
STORIES = {"awake": Story(7), "asleep": Story(7, [Act("eyes_closed", -1, 8)]), "drive": DRIVE}


def film(story):
    while True:
        yield from (cv2.resize(image, SIZE, interpolation=cv2.INTER_AREA) for _, image in frames(story, fps=FPS))


FILMS = {name: film(story) for name, story in STORIES.items()}
TURNS = itertools.cycle([1, 0])
RANDOM = np.random.default_rng(0)


def control():
    return json.loads(CONTROL.read_text())


class Capture:
    def __init__(self, *_):
        self.buffers = []

    def read(self):
        time.sleep(1 / FPS - time.monotonic() % (1 / FPS))
        while (now := control()).get("fault") == "hung":
            time.sleep(0.05)
        match now.get("fault"):
            case "unplugged":
                return False, None
            case "frozen":
                return True, self.buffers[-1]
            case "cycling":
                self.buffers = [*self.buffers[1:], self.buffers[0]]
            case "black":
                return True, RANDOM.integers(8, size=(*SIZE[::-1], 3), dtype=np.uint8)
            case "scrambled":
                return True, cv2.resize(RANDOM.integers(256, size=(12, 16, 3), dtype=np.uint8), SIZE)
            case _:
                self.buffers = [*self.buffers[-3:], next(FILMS[now.get("scene", "awake")])]
        return True, self.buffers[-1]

    set = release = lambda *_: None


def mistimed(node, image, time_s, publish=camera.CameraNode._publish):
    now = control()
    fault, since_s = now.get("fault"), now.get("since_s")
    if fault == "stuck stamps":
        time_s = since_s
    elif fault == "two clocks":
        time_s += 1000 * (next(TURNS))
    publish(node, image, time_s + now.get("clock_s", 0))


def spoiled(image, time_s, message_of=camera.image_message):
    message = message_of(image, time_s)
    message.height += control().get("fault") == "corrupt"
    return message


cv2.VideoCapture, camera.CameraNode._publish, camera.image_message = Capture, mistimed, spoiled
sys.exit(run_node("camera"))
