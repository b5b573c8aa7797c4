"""The DMD data set's labels, in OpenLABEL or its forerunner VCD."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MOST_LABEL_BYTES
from obr_ros.io.files import read_up_to
from obr_ros.io.labels.sheet import heading
from obr_ros.io.labels.types import Mark, Source


def read_dmd(path: Path) -> list[Mark]:
    try:
        tree = json.loads(read_up_to(path, MOST_LABEL_BYTES))
        return list(_marks(path, tree["openlabel"] if "openlabel" in tree else tree["vcd"]))
    except KeyError as error:
        raise ObrError(f"{path} is not an OpenLABEL or VCD 4 file with actions: it lacks {error}.") from None
    except (AttributeError, RecursionError, TypeError, ValueError) as error:
        raise ObrError(f"{path} is not an OpenLABEL or VCD 4 file: {error}.") from None


def _marks(path: Path, root: Any) -> Iterator[Mark]:
    """Frames are counted on the camera that started first. Each camera's video is a clip."""
    streams = root.get("streams") or root.get("metadata", {}).get("streams") or {"": {}}
    columns = _columns(root)
    for stream in streams.values():
        properties = stream.get("stream_properties", {})
        shift = properties.get("sync", properties).get("frame_shift", 0)
        last = properties.get("total_frames", float("inf"))
        source = Source(stream.get("uri", ""), in_frames=True)
        for uid, action in root["actions"].items():
            names = (action["type"], action["type"].rpartition("/")[2])
            for interval in action.get("frame_intervals", ()):
                start, end = interval["frame_start"] - shift, interval["frame_end"] + 1 - shift
                if end > 0 and start < last:
                    where = f"{path}, action {uid} at frame {interval['frame_start']}"
                    yield Mark(where, source, names, max(start, 0), min(end, last), columns=columns)


def _columns(root: Any) -> dict[str, str]:
    """Who drove, and in what conditions."""
    drivers = [each for each in root.get("objects", {}).values() if each.get("type") == "driver"]
    groups = [driver.get("object_data", {}) for driver in drivers]
    groups += [context.get("context_data", {}) for context in root.get("contexts", {}).values()]
    columns = {heading(fact["name"]): str(fact["val"]) for each in groups for facts in each.values() for fact in facts}
    return columns | ({"subject": str(drivers[0]["name"])} if drivers else {})
