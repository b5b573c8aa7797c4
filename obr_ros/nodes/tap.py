"""An image topic as an iterator, for commands that only borrow a few frames."""

import time
from collections import deque
from collections.abc import Iterator
from typing import Any

from obr_ros.core.settings import Settings
from obr_ros.core.types import Image
from obr_ros.io.codec import BadImageError, decode
from obr_ros.io.messages import seconds
from obr_ros.nodes.base import ObrNode
from obr_ros.nodes.image_input import ImageInput
from obr_ros.nodes.process import ros_process

PATIENCE_S = 5.0
MOST_BAD_FRAMES = 30


def topic_frames(settings: Settings) -> Iterator[tuple[float, Image]]:
    """Until the topic falls silent."""
    with ros_process([]) as process:
        inbox: deque[Any] = deque()
        node = process.add(ObrNode("tap", (), settings))
        ImageInput(node, lambda message: inbox.append(message))

        def receive() -> bool:
            deadline_s = time.monotonic() + PATIENCE_S
            process.spin(until=lambda: bool(inbox) or time.monotonic() > deadline_s)
            return bool(inbox)

        bad = 0  # in a row
        while receive():
            message = inbox.popleft()
            try:
                image, bad = decode(message), 0
            except BadImageError as error:
                if (bad := bad + 1) == MOST_BAD_FRAMES:
                    raise
                node.get_logger().warning(f"Dropping frames: {error}", once=True)
            else:
                yield seconds(message.header.stamp) or time.monotonic(), image
