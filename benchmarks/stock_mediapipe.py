"""The peer's side of face_path.py. It runs in a venv of its own, since mediapipe pins numpy 1."""

import sys
import time

import cv2
import mediapipe
import numpy as np

frames = np.load(sys.argv[1])
height, width = frames.shape[1:3]
mesh = mediapipe.solutions.face_mesh.FaceMesh(refine_landmarks=True)
mesh.process(cv2.cvtColor(frames[0], cv2.COLOR_BGR2RGB))
start_s = time.process_time()
found = [mesh.process(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)).multi_face_landmarks for frame in frames]
cpu_ms = 1e3 * (time.process_time() - start_s) / len(frames)
points = [
    [(p.x * width, p.y * height) for p in faces[0].landmark] if faces else [(np.nan,) * 2] * 478 for faces in found
]
np.savez(sys.argv[2], cpu_ms=cpu_ms, points=points)
