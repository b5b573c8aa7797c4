"""Writes our bags: an MCAP file that starts with the settings."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from mcap.writer import Writer

from obr_ros.core.settings import Settings
from obr_ros.io.bag import cdr
from obr_ros.io.bag.files import METADATA, METADATA_KEY
from obr_ros.io.bag.records import Topic
from obr_ros.io.bag.settings import SETTINGS, dump_settings
from obr_ros.io.files import written_whole


class BagWriter:
    """Never overwrites. Topics are given by their full names."""

    def __init__(self, path: Path, settings: Settings, settings_topic: str = f"/{SETTINGS}") -> None:
        self.path, self._settings, self._settings_topic = path, settings, settings_topic
        self._file = path.open("xb")
        self._mcap = Writer(self._file)
        self._mcap.start("ros2", "obr_ros")
        self._channels: dict[Topic, int] = {}
        self._counts = Counter[Topic]()
        self._first_ns, self._last_ns = 2**63 - 1, 0

    @property
    def written(self) -> "WrittenFile":
        return WrittenFile(self.path, self._counts, self._first_ns, self._last_ns)

    def add(self, name: str, time_s: float, message: Any) -> None:
        self.add_bytes(Topic(name, message.__msgtype__), time_s, cdr.serialize(message))

    def add_bytes(self, topic: Topic, time_s: float, data: bytes) -> None:
        if topic not in self._channels:
            self._register(topic)
            if len(self._channels) == 1:
                text = cdr.MESSAGES.types(cdr.STRING)(data=dump_settings(self._settings))
                self.add(self._settings_topic, time_s, text)
        time_ns = max(0, round(time_s * 1e9))
        self._mcap.add_message(self._channels[topic], time_ns, data, time_ns)
        self._counts[topic] += 1
        self._first_ns, self._last_ns = min(self._first_ns, time_ns), max(self._last_ns, time_ns)

    def flush(self) -> None:
        """All that was added so far will outlast a power cut."""
        self._mcap.flush()
        os.fsync(self._file.fileno())

    def close(self) -> None:
        with self._file:
            self._mcap.finish()

    def _register(self, topic: Topic) -> None:
        definition, _ = cdr.typestore().generate_msgdef(topic.type, ros_version=2)
        schema = self._mcap.register_schema(topic.type, "ros2msg", definition.encode())
        self._channels[topic] = self._mcap.register_channel(topic.name, "cdr", schema, {"offered_qos_profiles": ""})


@dataclass(frozen=True)
class WrittenFile:
    path: Path
    counts: Counter[Topic]
    first_ns: int
    last_ns: int


def write_metadata(files: list[WrittenFile]) -> None:
    """Makes their folder a rosbag2. Version 5 is the newest that Humble reads."""
    counts = sum((file.counts for file in files), Counter[Topic]())
    fixed = {"serialization_format": "cdr", "offered_qos_profiles": ""}
    topics = [
        {"topic_metadata": {"name": topic.name, "type": topic.type, **fixed}, "message_count": count}
        for topic, count in counts.items()
    ]
    bag = {"version": 5, "storage_identifier": "mcap", **_span(files), "topics_with_message_count": topics}
    bag |= {"compression_format": "", "compression_mode": "", "relative_file_paths": [file.path.name for file in files]}
    bag |= {"files": [{"path": file.path.name, **_span([file])} for file in files]}
    with written_whole(files[0].path.with_name(METADATA)) as draft:
        draft.write_text(yaml.safe_dump({METADATA_KEY: bag}, sort_keys=False), "utf-8")


def _span(files: list[WrittenFile]) -> dict[str, object]:
    last_ns = max(file.last_ns for file in files)
    first_ns = min(last_ns, *(file.first_ns for file in files))
    return {
        "starting_time": {"nanoseconds_since_epoch": first_ns},
        "duration": {"nanoseconds": last_ns - first_ns},
        "message_count": sum(file.counts.total() for file in files),
    }
