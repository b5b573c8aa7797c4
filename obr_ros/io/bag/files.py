"""Which files make up a bag."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import yaml

from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MOST_SETTINGS_BYTES
from obr_ros.io.bag.records import Topic
from obr_ros.io.files import inside, read_up_to

BAG_FILE = re.compile(r"(?P<stem>.+)\.(?P<kind>mcap|db3|bag)(\.zstd|\.active)?", re.IGNORECASE)
METADATA, METADATA_KEY = "metadata.yaml", "rosbag2_bagfile_information"


@dataclass(frozen=True)
class Metadata:
    files: list[str]
    counts: Counter[Topic]


def bag_files(path: Path) -> list[Path]:
    """In the order of recording. Empty if the path is no bag, as a folder of separate recordings is not."""
    if not path.is_dir():
        return [path] if BAG_FILE.fullmatch(path.name) else []
    names = {each.name for each in path.iterdir() if each.is_file() and not each.name.startswith(".")}
    # A recorder that is cut off while it compresses a file leaves both.
    names -= {f"{name}.zstd" for name in names}
    found = [match for name in names if (match := BAG_FILE.fullmatch(name)) and match["kind"].lower() != "bag"]
    found.sort(key=lambda match: (_split(match["stem"]), match.string))
    if not (_named_as_one(path.resolve().name, [match["stem"] for match in found]) or read_metadata(path)):
        return []
    return [path / match.string for match in found]


def read_metadata(folder: Path) -> Metadata | None:
    """None if it is absent or damaged: the files themselves say it all, only more slowly."""
    if not (folder / METADATA).is_file():
        return None
    try:
        # As plain text, since YAML's merge keys can make a small file vast.
        bag = yaml.load(read_up_to(inside(folder, METADATA), MOST_SETTINGS_BYTES), yaml.BaseLoader)[METADATA_KEY]
        counts: Counter[Topic] = Counter()
        for each in bag["topics_with_message_count"]:
            topic = each["topic_metadata"]
            counts[Topic(topic["name"], topic["type"])] += int(each["message_count"])
        return Metadata([Path(name).name for name in bag["relative_file_paths"]], counts)
    except (ObrError, OSError, yaml.YAMLError, KeyError, RecursionError, TypeError, ValueError):
        return None


def _split(stem: str) -> tuple[str, int]:
    base, _, number = stem.rpartition("_")
    return (base, int(number)) if base and number.isdecimal() else (stem, -1)


def _named_as_one(folder: str, stems: list[str]) -> bool:
    """rosbag2 names its files FOLDER_0, FOLDER_1 and so on. The folder may have been renamed since."""
    parts = [_split(stem) for stem in stems]
    if len({base for base, _ in parts}) != 1:
        return False
    return stems == [folder] or parts[0][0] == folder or parts[0][1] == 0
