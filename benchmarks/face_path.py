"""Our face path beside stock MediaPipe's FaceMesh: CPU time summed over threads, and how far the landmarks differ."""

import argparse
import itertools
import subprocess
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from obr_ros.io.video import Video
from obr_ros.perception.face_measures import measure_face
from obr_ros.perception.landmarkers import Landmarkers
from obr_ros.perception.person import Person

ROUNDS, MOST_FRAMES, TARGET = 3, 600, 0.75


def ours(frames: np.ndarray) -> tuple[float, np.ndarray]:
    models = Landmarkers()
    person = Person(models, body_hz=0, face=None)
    points = np.full((len(frames), 478, 2), np.nan)
    start_s = time.process_time()
    for i, frame in enumerate(frames):
        person.face_crop = person.face_crop or next(iter(models.find_faces(frame)), None)
        person.track(frame, i / 30)
        if mesh := person.mesh:
            measure_face(mesh.points, len(frame))
            points[i] = mesh.points[:, :2]
    return 1e3 * (time.process_time() - start_s) / len(frames), points


def stock(frames: np.ndarray, python: str) -> tuple[float, np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        given, result = Path(folder, "frames.npy"), Path(folder, "result.npz")
        np.save(given, frames)
        script = Path(__file__).with_name("stock_mediapipe.py")
        subprocess.run([python, script, given, result], check=True, stderr=subprocess.DEVNULL)
        with np.load(result) as saved:
            return float(saved["cpu_ms"]), saved["points"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", nargs="+", type=Path)
    parser.add_argument("--stock-python", required=True, help="the Python of a venv with mediapipe==0.10.21")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for path in args.videos:
        frames = np.array([image for _, image in itertools.islice(Video(path), MOST_FRAMES)])
        rounds = [(*ours(frames), *stock(frames, args.stock_python)) for _ in range(ROUNDS)]
        our_ms, stock_ms = (np.median([each[column] for each in rounds]) for column in (0, 2))
        apart = np.linalg.norm(rounds[0][1] - rounds[0][3], axis=2)
        print(
            f"{path.name}: {our_ms:.2f} ms a frame against {stock_ms:.2f}, ratio {our_ms / stock_ms:.2f} "
            f"(target {TARGET}); landmarks differ by {np.nanmean(apart):.2f} px, p95 {np.nanpercentile(apart, 95):.2f}"
        )


if __name__ == "__main__":
    main()
