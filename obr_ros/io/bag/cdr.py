"""Messages to bytes and back, with no ROS. Our types come from the text of msg/."""

from functools import cache
from typing import Any

import zstandard
from rosbags.serde import SerdeError
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from obr_ros.core.errors import ObrError
from obr_ros.io.bag.packing import unpack
from obr_ros.io.messages import IMAGE_TYPES, Messages
from obr_ros.io.share import share_folder
from obr_ros.io.speed import SPEED_MPS, VELOCITY_REPORT

IMAGE, COMPRESSED_IMAGE = IMAGE_TYPES
FEATURES, STRING = "obr_ros/msg/Features", "std_msgs/msg/String"


@cache
def typestore(ros1: bool = False) -> Typestore:
    store = get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.ROS2_JAZZY)
    for path in () if ros1 else (share_folder() / "msg").glob("*.msg"):
        store.register(get_types_from_msg(path.read_text("utf-8"), f"obr_ros/msg/{path.stem}"))
    for name in () if ros1 else (name for name in SPEED_MPS if name.endswith("VelocityReport")):
        store.register(get_types_from_msg(VELOCITY_REPORT, name))
    return store


MESSAGES = Messages(lambda name: typestore().types[name], lambda values: values)


def serialize(message: Any) -> bytes:
    return bytes(typestore().serialize_cdr(message, message.__msgtype__))


def deserialize(data: bytes, type_name: str, ros1: bool = False) -> Any:
    try:
        if ros1:
            return typestore(ros1=True).deserialize_ros1(memoryview(data), type_name)
        if data.startswith(zstandard.FRAME_HEADER):  # rosbag2's compression by message; CDR starts with a zero
            data = unpack("zstd", data)
        return typestore().deserialize_cdr(memoryview(data), type_name)
    except (SerdeError, zstandard.ZstdError, AssertionError, AttributeError, IndexError, ValueError) as error:
        raise ObrError(f"it does not hold a {type_name} ({error})") from None
