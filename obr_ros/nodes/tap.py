"""An image topic as an iterator, for commands that only borrow a few frames."""

import time
from collections import deque
from collections.abc import Iterator
from typing import Any

from obr_ros.core.settings import Settings
from obr_ros.core.types import Image
from obr_ros.io.codec import decode
from obr_ros.io.messages import seconds
from obr_ros.nodes.base import ObrNode
from obr_ros.nodes.image_input import ImageInput
from obr_ros.nodes.process import ros_process

PATIENCE_S = 5.0


def topic_frames(settings: Settings) -> Iterator[tuple[float, Image]]:
    """Until the topic falls silent."""
    with ros_process([]) as process:
        inbox: deque[Any] = deque()
        ImageInput(process.add(ObrNode("tap", (), settings)), lambda message: inbox.append(message))

        def receive() -> bool:
            deadline_s = time.monotonic() + PATIENCE_S
            process.spin(until=lambda: bool(inbox) or time.monotonic() > deadline_s)
            return bool(inbox)

        while receive():
            message = inbox.popleft()
            yield seconds(message.header.stamp) or time.monotonic(), decode(message)
