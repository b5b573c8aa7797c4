"""Makes the allocator fit for a stream of frames."""

import ctypes
from contextlib import suppress


def keep_frame_memory() -> None:
    """By default glibc maps and unmaps fresh pages for every frame, which costs more than copying it."""
    with suppress(AttributeError):
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 128 << 20)
        ctypes.CDLL(None).mallopt(mmap_threshold, 32 << 20)


def release_free_memory() -> None:
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)
