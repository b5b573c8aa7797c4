"""Decompression with a limit, since a few bytes can stand for any number."""

import bz2
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import BinaryIO

import lz4.frame
import zstandard

from obr_ros.core.limits import MB, MOST_RECORD_BYTES
from obr_ros.io.bag.records import DamageError

TOO_LARGE = f"has a message or chunk past the limit of {MOST_RECORD_BYTES // MB} MB"


def read_record(file: BinaryIO, length: int, file_size: int) -> bytes:
    """As much of it as is there."""
    if MOST_RECORD_BYTES < length <= file_size:
        raise DamageError(TOO_LARGE)
    return file.read(min(length, file_size, MOST_RECORD_BYTES))


def unpack(compression: str, data: bytes) -> bytes:
    """As much of it as is there."""
    if compression in ("", "none"):
        return data
    if compression == "zstd":
        plain = zstandard.ZstdDecompressor().stream_reader(BytesIO(data)).read(MOST_RECORD_BYTES + 1)
    else:
        decompressor = {"bz2": bz2.BZ2Decompressor, "lz4": lz4.frame.LZ4FrameDecompressor}[compression]
        plain = decompressor().decompress(data, MOST_RECORD_BYTES + 1)
    if len(plain) > MOST_RECORD_BYTES:
        raise DamageError(TOO_LARGE)
    return plain


def unpacked_blocks(file: BinaryIO) -> Iterator[bytes]:
    """Of a zstd file, up to any damage."""
    with suppress(zstandard.ZstdError):
        yield from zstandard.ZstdDecompressor().read_to_iter(file)
