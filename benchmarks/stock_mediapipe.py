"""The peer's side of peers.py. It runs in a venv of its own, since mediapipe pins numpy 1."""

import sys
import time

import cv2
import mediapipe
import numpy as np

frames = np.load(sys.argv[1])
height, width = frames.shape[1:3]


def timed(*solutions):
    """CPU milliseconds a frame, and the first solution's results."""

    def process(frame):
        rgb = cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)
        return [solution.process(rgb) for solution in solutions]

    process(frames[0])
    start_s = time.process_time()
    results = [process(frame) for frame in frames]
    return 1e3 * (time.process_time() - start_s) / len(frames), [each[0] for each in results]


face_mesh = mediapipe.solutions.face_mesh.FaceMesh
face_ms, results = timed(face_mesh(refine_landmarks=True))
both_ms, _ = timed(face_mesh(refine_landmarks=True), mediapipe.solutions.pose.Pose())
points = np.full((len(frames), 478, 2), np.nan)
for row, result in zip(points, results, strict=True):
    if result.multi_face_landmarks:
        row[:] = [(point.x * width, point.y * height) for point in result.multi_face_landmarks[0].landmark]
np.savez(sys.argv[2], face_ms=face_ms, both_ms=both_ms, points=points)
