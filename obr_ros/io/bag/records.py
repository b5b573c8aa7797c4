"""What every kind of bag file is read into."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Topic:
    name: str
    type: str


@dataclass(frozen=True)
class Record:
    topic: Topic
    time_s: float  # of receipt
    data: bytes
    ros1: bool = False


class DamageError(Exception):
    """Raised by a file's reader once it has given all that it can."""
