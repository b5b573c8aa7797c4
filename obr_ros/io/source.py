"""What the `source` setting names."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from obr_ros.core.errors import ObrError
from obr_ros.io.bag.files import bag_files

OVERLAY = "obr/overlay"


@dataclass(frozen=True)
class Source:
    kind: Literal["demo", "topic", "device", "video", "bag"]
    name: str
    topic: str = ""  # the one chosen in a bag


def parse_source(text: str) -> Source:
    """A camera or topic may appear later; a file must exist now."""
    if text == "demo":
        return Source("demo", text)
    if text.startswith("topic:"):
        return Source("topic", text.removeprefix("topic:"))
    if text.isdigit() or text.startswith(("/dev/video", "/dev/v4l/")):
        return Source("device", text)
    name, _, topic = (text, "", "") if Path(text).expanduser().exists() else text.rpartition(":/")
    if name and (path := Path(name).expanduser()).exists():
        if bag_files(path) or path.is_dir():
            return Source("bag", str(_only_bag(path)), topic and f"/{topic}")
        if not topic:
            return Source("video", str(path))
    raise ObrError(
        f"source: there is no file '{text}'. Give a camera (0, /dev/video0), a video, a bag, topic:/name or demo."
    )


def with_topic(source: str, topic: str) -> str:
    """The source that names one topic of a bag."""
    return f"{source}:/{topic.lstrip('/')}" if topic else source


def _only_bag(path: Path) -> Path:
    """The folder given to --record stands for its bag, while it holds just one."""
    bags = [path] if bag_files(path) else sorted(filter(bag_files, path.iterdir()))
    if len(bags) != 1:
        listed = "".join(f"\n  {bag}" for bag in bags)
        raise ObrError(f"source: {path} holds " + (f"several bags. Give one:{listed}" if bags else "no bag."))
    return bags[0]
