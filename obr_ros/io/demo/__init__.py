"""A drawn driver: the demo's camera, and exact truth for tests."""

from .figure import Look, Pose
from .scene import draw, frames
from .story import DEMO, Act, Story

__all__ = ["DEMO", "Act", "Look", "Pose", "Story", "draw", "frames"]
