"""Makes the README's picture: the demo through the real models, just after three of its alerts are raised."""

from pathlib import Path

import cv2
import numpy as np

from obr_ros import Monitor
from obr_ros.io.demo import demo_frames
from obr_ros.report.overlay import draw_overlay

FPS = 30
MOMENTS_S = (18.5, 24.0, 31.0)

monitor, panels = Monitor(), []
for time_s, image in demo_frames(FPS):
    result = monitor.process(image, time_s)
    if time_s in MOMENTS_S:
        panels.append(draw_overlay(image, result.features, result.state, FPS, monitor.settings))
cv2.imwrite(str(Path(__file__).with_name("demo.jpg")), np.hstack(panels), (cv2.IMWRITE_JPEG_QUALITY, 85))
