"""One MCAP file. The library's own readers give up on the last chunk of a cut-off file, and on all after a bad one."""

import struct
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import zstandard
from mcap.data_stream import ReadDataStream
from mcap.exceptions import McapError
from mcap.opcode import Opcode
from mcap.reader import SeekingReader
from mcap.records import Channel, Chunk, Schema
from mcap.writer import MCAP0_MAGIC

from obr_ros.io.bag.packing import read_record, unpack
from obr_ros.io.bag.records import DamageError, Record, Topic

RECORD_HEAD, MESSAGE_HEAD = struct.Struct("<BQ"), struct.Struct("<HIQQ")
ERRORS = (McapError, struct.error, KeyError, ValueError, OverflowError, RuntimeError, zstandard.ZstdError)


def index(path: Path) -> Counter[Topic] | None:
    with path.open("rb") as file, suppress(MemoryError, OSError, *ERRORS):
        if (summary := SeekingReader(file).get_summary()) and summary.statistics:
            counts: Counter[Topic] = Counter()
            for channel, count in summary.statistics.channel_message_counts.items():
                counts[_topic(summary.channels[channel], summary.schemas)] += count
            return counts or None
    return None


def records(path: Path) -> Iterator[Record]:
    schemas: dict[int, Schema] = {}
    topics: dict[int, Topic] = {}
    problem = ""
    with path.open("rb") as file:
        if file.read(len(MCAP0_MAGIC)) != MCAP0_MAGIC:
            raise DamageError("is not an MCAP file")
        for outer in _split(file, path.stat().st_size):
            if outer[0] == Opcode.FOOTER:
                break
            try:
                for opcode, body, whole in _unpack(*outer):
                    if opcode == Opcode.MESSAGE and whole:
                        channel_id, _, time_ns, _ = MESSAGE_HEAD.unpack_from(body)
                        yield Record(topics[channel_id], time_ns / 1e9, body[MESSAGE_HEAD.size :])
                    elif opcode == Opcode.SCHEMA:
                        schema = Schema.read(_stream(body))
                        schemas[schema.id] = schema
                    elif opcode == Opcode.CHANNEL:
                        channel = Channel.read(_stream(body))
                        topics[channel.id] = _topic(channel, schemas)
            except ERRORS:
                problem = "has damaged chunks"
        else:
            problem = "is cut off"
    if problem:
        raise DamageError(problem)


def _split(file: BinaryIO, size: int) -> Iterator[tuple[int, bytes, bool]]:
    """Each record's opcode and body, and whether all of it is there. A power cut can also leave zeros."""
    while len(head := file.read(RECORD_HEAD.size)) == RECORD_HEAD.size and head[0]:
        opcode, length = RECORD_HEAD.unpack(head)
        body = read_record(file, length, size)
        yield opcode, body, len(body) == length


def _unpack(opcode: int, body: bytes, whole: bool) -> Iterable[tuple[int, bytes, bool]]:
    """The records in a chunk, or any other record itself."""
    if opcode != Opcode.CHUNK:
        return [(opcode, body, whole)]
    chunk = Chunk.read(_stream(body))
    data, crc = unpack(chunk.compression, chunk.data), chunk.uncompressed_crc
    if whole and (len(data) != chunk.uncompressed_size or (crc and crc != zlib.crc32(data))):
        raise ValueError("the chunk's size or checksum is wrong")
    return _split(BytesIO(data), len(data))


def _stream(body: bytes) -> ReadDataStream:
    return ReadDataStream(BytesIO(body))


def _topic(channel: Channel, schemas: dict[int, Schema]) -> Topic:
    return Topic(channel.topic, schemas[channel.schema_id].name if channel.schema_id else "")
