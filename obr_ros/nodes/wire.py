"""What goes over the topics: rclpy's message classes, and the two qualities of service."""

from array import array
from functools import cache
from importlib import import_module
from typing import Any

from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from sensor_msgs.msg import CompressedImage
from sensor_msgs.msg import Image as ImageMessage

from obr_ros.core.types import Image
from obr_ros.io.messages import IMAGE, Messages
from obr_ros.io.picture import to_jpeg

# A best-effort subscriber hears both kinds of publisher, and at depth 1 it always gets the newest message.
NEWEST_QOS = QoSProfile(depth=1, reliability=ReliabilityPolicy.BEST_EFFORT)
# Reliable and volatile. Deep enough for a bag that is played many times faster than it was recorded.
DATA_QOS = QoSProfile(depth=200)


@cache
def message_class(name: str) -> Any:
    package, _, message = name.split("/")
    return getattr(import_module(f"{package}.msg"), message)


MESSAGES = Messages(message_class, lambda values: array("f", values.tobytes()))


def compressed_topic(node: Node) -> str:
    """As image_transport names it, so that it follows a remapping of the raw topic."""
    return f"{node.resolve_topic_name(IMAGE)}/compressed"


def image_message(image: Image, time_s: float) -> Any:
    height, width, channels = image.shape
    message = ImageMessage(
        header=MESSAGES.header(time_s), height=height, width=width, encoding="bgr8", step=width * channels
    )
    message.data.frombytes(image.data.cast("B"))  # assigning would copy it again
    return message


def jpeg_message(image: Image, time_s: float, quality: int) -> Any:
    message = CompressedImage(header=MESSAGES.header(time_s), format="bgr8; jpeg compressed bgr8")
    message.data.frombytes(to_jpeg(image, quality))
    return message
