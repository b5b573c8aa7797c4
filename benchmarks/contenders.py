"""What is timed. Each takes a frame, and gives the CPU seconds that it spent, over all threads, and what it saw."""

import pickle
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from obr_ros import Monitor, load_settings
from obr_ros.core.behaviors import BEHAVIORS
from obr_ros.core.encoding import softmax
from obr_ros.perception.face_measures import measure_face
from obr_ros.perception.landmarkers import Landmarkers
from obr_ros.perception.models import WHEEL, cache_folder
from obr_ros.perception.person import Person
from obr_ros.perception.runtime import Network

CACHE = cache_folder().with_name("benchmarks")
CNN_SIDE = 320


def timed(work):
    def contender(image, time_s):
        start_s = time.process_time()
        seen = work(image, time_s)
        return time.process_time() - start_s, seen

    return contender


def monitor(**changes):
    """It sees the seats."""
    process = Monitor(load_settings(changes=changes)).process
    return timed(lambda image, time_s: process(image, time_s).features.seats)


def face_path():
    """Ours with no body, as FaceMesh is. It sees the face's points."""
    models = Landmarkers()
    person = Person(models, body_hz=0, face=None)

    def work(image, time_s):
        person.face_crop = person.face_crop or next(iter(models.find_faces(image)), None)
        person.track(image, time_s)
        return person.mesh and measure_face(person.mesh.points, len(image)) and person.mesh.points[:, :2]

    return timed(work)


def stock(python, *others):
    """FaceMesh with refined landmarks, and "pose" if that is named. It sees the face's points."""
    command = [python, Path(__file__).with_name("stock_mediapipe.py"), *others]
    peer = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def contender(image, _):
        pickle.dump((image.shape, image.tobytes()), peer.stdin)
        peer.stdin.flush()
        return pickle.load(peer.stdout)

    return contender


def stock_python():
    """That of a venv with mediapipe, which is made once."""
    python, ready = CACHE / "stock/bin/python", CACHE / "stock/ready"
    if not ready.exists():
        subprocess.run([sys.executable, "-m", "venv", ready.parent], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", WHEEL], check=True)
        ready.touch()
    return python


def paper_cnn():
    """In INT8 on one thread, with the least preprocessing that it can have."""
    if not (path := CACHE / "paper_cnn.tflite").exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        subprocess.run([sys.executable, __file__, path], check=True)  # torch's threads stay out of our CPU time
    network = Network(path.read_bytes())

    def work(image, _):
        rgb = cv2.cvtColor(cv2.resize(image, (CNN_SIDE, CNN_SIDE)), cv2.COLOR_BGR2RGB)
        np.bitwise_xor(rgb, 128, out=network.input().view(np.uint8))
        network.run()
        return softmax(network.output() / np.float32(16))

    return timed(work)


def export_paper_cnn(path):
    """Its weights are random, which takes the same time to run."""
    from obr_training.export.convert import Ranges, to_float, to_int8
    from obr_training.models.frame import frame_network
    from obr_training.recipe import FrameRecipe

    pictures = np.random.default_rng(0).random((2, CNN_SIDE, CNN_SIDE, 3), np.float32)
    exact = to_float(frame_network(FrameRecipe(model="edge_m", size=CNN_SIDE), len(BEHAVIORS)), pictures[0])
    path.write_bytes(to_int8(exact, Ranges(exact, pictures), 100))


if __name__ == "__main__":
    export_paper_cnn(Path(sys.argv[1]))
