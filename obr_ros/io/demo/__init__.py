"""A drawn driver and passenger: the demo's camera, and exact truth for tests."""

from .figure import Look, Pose
from .scene import demo_frames, draw, frames
from .story import ACTS, DEMO, DEMO_PASSENGER, Act, Story

__all__ = ["ACTS", "DEMO", "DEMO_PASSENGER", "Act", "Look", "Pose", "Story", "demo_frames", "draw", "frames"]
