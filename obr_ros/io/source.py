"""What the `source` setting names."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from obr_ros.core.errors import ObrError


@dataclass(frozen=True)
class Source:
    kind: Literal["demo", "topic", "device", "video"]
    name: str


def parse_source(text: str) -> Source:
    """A camera or topic may appear later; a file must exist now."""
    if text == "demo":
        return Source("demo", text)
    if text.startswith("topic:"):
        return Source("topic", text.removeprefix("topic:"))
    if text.isdigit() or text.startswith(("/dev/video", "/dev/v4l/")):
        return Source("device", text)
    if text and (path := Path(text).expanduser()).is_file():
        return Source("video", str(path))
    raise ObrError(
        f"source: there is no file '{text}'. Give a camera (0, /dev/video0), a video file, topic:/name or demo."
    )
