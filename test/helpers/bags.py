"""Other people's bags, written by rosbags and never by our own writer."""

import cv2
import numpy as np
from rosbags import rosbag1, rosbag2
from rosbags.typesys import Stores, get_typestore

from obr_ros.io.recording import open_recording

START_S = 1_700_000_000
NOISE = np.random.default_rng(0).integers(256, size=(100, 60, 80, 3), dtype=np.uint8)
FRAMES = [(number / 20, image) for number, image in enumerate(NOISE)]


def image_message(store, stamp_s, image, jpeg):
    types = store.types
    sec, nanosec = divmod(round(stamp_s * 1e9), 10**9)
    header = types["std_msgs/msg/Header"]
    old = {"seq": 0} if "seq" in header.__dataclass_fields__ else {}
    header = header(stamp=types["builtin_interfaces/msg/Time"](sec, nanosec), frame_id="cabin", **old)
    if jpeg:
        return types["sensor_msgs/msg/CompressedImage"](header, "jpeg", cv2.imencode(".jpg", image)[1])
    height, width, _ = image.shape
    return types["sensor_msgs/msg/Image"](header, height, width, "rgb8", 0, 3 * width, np.ravel(image[..., ::-1]))


def write_bag(path, frames, storage="mcap", compression="", jpeg=True, topics=("/cabin/image",), stamp=None):
    """`storage` is mcap, sqlite3 or ros1. `stamp` turns a frame's time into its header's."""
    ros1 = storage == "ros1"
    store = get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.ROS2_JAZZY)
    if ros1:
        writer = rosbag1.Writer(path)
        if compression:
            writer.set_compression(writer.CompressionFormat[compression.upper()])
    else:
        writer = rosbag2.Writer(path, version=8, storage_plugin=rosbag2.StoragePlugin[storage.upper()])
        if compression:
            writer.set_compression(rosbag2.CompressionMode[compression.upper()], rosbag2.CompressionFormat.ZSTD)
    kind = f"sensor_msgs/msg/{'Compressed' * jpeg}Image"
    with writer:
        connections = [writer.add_connection(topic, kind, typestore=store) for topic in topics]
        for time_s, image in frames:
            message = image_message(store, stamp(time_s) if stamp else START_S + time_s, image, jpeg)
            data = (store.serialize_ros1 if ros1 else store.serialize_cdr)(message, kind)
            for connection in connections:
                writer.write(connection, START_S * 10**9 + round(time_s * 1e9), data)
    return path


def cut_off(path, share):
    path.write_bytes(path.read_bytes()[: int(share * path.stat().st_size)])


def make(folder, storage="mcap", compression="", frames=FRAMES, **options):
    """The bag, and its one file."""
    path = folder / ("drive.bag" if storage == "ros1" else "drive")
    write_bag(path, frames, storage, compression, jpeg=False, **options)
    return path, path if storage == "ros1" else next(path.glob("drive.*"))


def read(path, topic=""):
    """The numbers of the frames that come out, each checked against what went in."""
    pictures = list(open_recording(path, topic).pictures())
    numbers = [round((picture.time_s - START_S) * 20) for picture in pictures]
    assert all(np.array_equal(picture.load(), NOISE[number]) for picture, number in zip(pictures, numbers, strict=True))
    return numbers
