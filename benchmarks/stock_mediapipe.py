"""The peer's side of contenders.py. It runs in a venv of its own, since mediapipe pins numpy 1.

For each pickled frame on its input, it answers with the CPU seconds that it took and the face's points.
"""

import pickle
import sys
import time

import cv2
import mediapipe
import numpy as np

solutions = [mediapipe.solutions.face_mesh.FaceMesh(refine_landmarks=True)]
if "pose" in sys.argv:
    solutions.append(mediapipe.solutions.pose.Pose())

while sys.stdin.buffer.peek():
    shape, pixels = pickle.load(sys.stdin.buffer)
    frame = np.frombuffer(pixels, np.uint8).reshape(shape)
    start_s = time.process_time()
    rgb = cv2.cvtColor(frame, cv2.COLOR_BGR2RGB)
    faces = [solution.process(rgb) for solution in solutions][0].multi_face_landmarks  # noqa: RUF015
    cpu_s = time.process_time() - start_s
    points = [(point.x * shape[1], point.y * shape[0]) for point in faces[0].landmark] if faces else None
    pickle.dump((cpu_s, points), sys.stdout.buffer)
    sys.stdout.flush()
