"""One ROS 1 bag. The library's reader needs the index, which a cut-off bag lacks."""

import struct
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from rosbags.rosbag1.reader import Header, Reader, ReaderError, RecordType, read_uint32
from rosbags.typesys.msg import normalize_msgtype

from obr_ros.io.bag.packing import read_record, unpack
from obr_ros.io.bag.records import DamageError, Record, Topic

MAGIC = b"#ROSBAG V2.0\n"
ERRORS = (ReaderError, struct.error, KeyError, ValueError, OSError, MemoryError, RuntimeError, AssertionError)


def index(path: Path) -> Counter[Topic] | None:
    with suppress(*ERRORS), Reader(path) as reader:
        return Counter({Topic(name, each.msgtype or ""): each.msgcount for name, each in reader.topics.items()})
    return None


def records(path: Path) -> Iterator[Record]:
    topics: dict[int, Topic] = {}
    closed = False
    with path.open("rb") as file:
        if file.read(len(MAGIC)) != MAGIC:
            raise DamageError("is not a ROS 1 bag")
        with suppress(*ERRORS):
            for header, body in _split(file, path.stat().st_size):
                kind = header.get_uint8("op")
                if kind == RecordType.MSGDATA:
                    yield Record(topics[header.get_uint32("conn")], header.get_time("time") / 1e9, body, ros1=True)
                elif kind == RecordType.CONNECTION:
                    fields = Header.read(BytesIO(len(body).to_bytes(4, "little") + body))
                    name, type_name = header.get_string("topic"), normalize_msgtype(fields.get_string("type"))
                    topics[header.get_uint32("conn")] = Topic(name, type_name)
                closed = kind == RecordType.CHUNK_INFO
    if not closed:
        raise DamageError("is cut off or damaged")


def _split(file: BinaryIO, size: int, in_chunk: bool = False) -> Iterator[tuple[Header, bytes]]:
    """Each whole record, with those in a chunk in its place."""
    while file.tell() < size:
        header, length = Header.read(file), read_uint32(file)
        body = read_record(file, length, size)
        if header.get_uint8("op") == RecordType.CHUNK:
            if in_chunk:
                raise ValueError("chunks do not nest")
            data = unpack(header.get_string("compression"), body)
            yield from _split(BytesIO(data), len(data), in_chunk=True)
        elif len(body) == length:
            yield header, body
