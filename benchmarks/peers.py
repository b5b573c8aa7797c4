"""CPU time beside stock MediaPipe: the face path against FaceMesh, Monitor against that and Pose."""

import argparse
import itertools
import subprocess
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from obr_ros import Monitor
from obr_ros.io.video import Video
from obr_ros.perception.face_measures import measure_face
from obr_ros.perception.landmarkers import Landmarkers
from obr_ros.perception.person import Person

ROUNDS, MOST_FRAMES = 3, 600
FACE_TARGET, MONITOR_TARGET = 0.75, 0.25


def face_path(times: list[float], frames: np.ndarray) -> tuple[float, np.ndarray]:
    models = Landmarkers()
    person = Person(models, body_hz=0, face=None)
    points = np.full((len(frames), 478, 2), np.nan)
    start_s = time.process_time()
    for row, time_s, frame in zip(points, times, frames, strict=True):
        person.face_crop = person.face_crop or next(iter(models.find_faces(frame)), None)
        person.track(frame, time_s)
        if person.mesh:
            measure_face(person.mesh.points, len(frame))
            row[:] = person.mesh.points[:, :2]
    return 1e3 * (time.process_time() - start_s) / len(frames), points


def monitor_ms(times: list[float], frames: np.ndarray) -> float:
    monitor = Monitor()
    monitor.process(frames[0], times[0] - 0.04)
    start_s = time.process_time()
    for time_s, frame in zip(times, frames, strict=True):
        monitor.process(frame, time_s)
    return 1e3 * (time.process_time() - start_s) / len(frames)


def stock(frames: np.ndarray, python: str) -> dict[str, np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        given, result = Path(folder, "frames.npy"), Path(folder, "result.npz")
        np.save(given, frames)
        script = Path(__file__).with_name("stock_mediapipe.py")
        subprocess.run([python, script, given, result], check=True, stderr=subprocess.DEVNULL)
        with np.load(result) as saved:
            return dict(saved)


def compare(path: Path, python: str) -> None:
    film = list(itertools.islice(Video(path), MOST_FRAMES))
    times, frames, rounds = [time_s for time_s, _ in film], np.array([image for _, image in film]), []
    for _ in range(ROUNDS):
        (face_ms, points), theirs = face_path(times, frames), stock(frames, python)
        rounds.append((face_ms, theirs["face_ms"], monitor_ms(times, frames), theirs["both_ms"]))
    face_ms, mesh_ms, whole_ms, both_ms = np.median(rounds, axis=0)
    apart = np.linalg.norm(points - theirs["points"], axis=2)
    print(
        f"{path.name}\n"
        f"  face path {face_ms:.2f} ms against {mesh_ms:.2f}: {face_ms / mesh_ms:.2f} (target {FACE_TARGET})\n"
        f"  landmarks differ by {np.nanmean(apart):.2f} px, p95 {np.nanpercentile(apart, 95):.2f}\n"
        f"  Monitor {whole_ms:.2f} ms against {both_ms:.2f}: {whole_ms / both_ms:.2f} (target {MONITOR_TARGET})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", nargs="+", type=Path)
    parser.add_argument("--stock-python", required=True, help="the Python of a venv with mediapipe==0.10.21")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for path in args.videos:
        compare(path, args.stock_python)


if __name__ == "__main__":
    main()
