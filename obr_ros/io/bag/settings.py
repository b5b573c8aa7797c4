"""The settings that a bag of ours holds, as JSON on obr/settings."""

import json

from obr_ros.core.declare import flatten
from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MB, MOST_SETTINGS_BYTES
from obr_ros.core.settings import Settings

SETTINGS = "obr/settings"
FORMAT_VERSION = 1
# These belong to the machine and not to the drive, so a replay takes none of them from the bag.
LOCAL_SECTIONS = ("source", "record", "overlay", "device")
PATH_ENDINGS = ("folder", "file", "path", "model")


def dump_settings(settings: Settings) -> str:
    """All of them, since a later version's defaults may differ."""
    return json.dumps({"format_version": FORMAT_VERSION, "settings": flatten(settings)})


def parse_settings(text: str) -> Settings:
    if len(text) > MOST_SETTINGS_BYTES:
        raise ObrError(f"they are larger than {MOST_SETTINGS_BYTES // MB} MB, the limit.")
    try:
        recorded = json.loads(text)
        if (version := recorded["format_version"]) != FORMAT_VERSION:
            raise ObrError(f"it has format {version}, and this version reads format {FORMAT_VERSION}.")
        return Settings().with_changes({key: value for key, value in recorded["settings"].items() if _replays(key)})
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise ObrError("they are damaged.") from None


def _replays(name: str) -> bool:
    return name.partition(".")[0] not in LOCAL_SECTIONS and not name.endswith(PATH_ENDINGS)
