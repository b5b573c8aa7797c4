"""Which nodes a set of settings needs. Everything that can be checked is, before any of them starts."""

from collections.abc import Mapping
from pathlib import Path

from obr_ros.core.declare import flatten
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.io.params import load_settings
from obr_ros.io.source import parse_source
from obr_ros.io.video import Video
from obr_ros.perception.models import load_models


def plan(settings: Settings) -> list[str]:
    """The nodes' names, upstream first."""
    source = parse_source(settings.source)
    if source.kind == "video":
        Video(Path(source.name))
    load_models(settings.models_folder)
    return ["camera"] * (source.kind != "topic") + ["features", "classifier", "alerts"]


def launch_plan(arguments: Mapping[str, str]) -> tuple[list[str], dict[str, object]]:
    """The nodes' names and their ROS parameters, from a launch file's arguments."""
    if arguments.get("model"):
        raise ObrError("model: this version has the built-in cues only, and loads no bundle.")
    # A launch file that includes ours passes its own arguments down, so other plain names are not errors.
    known = flatten(Settings())
    changes = {name: value for name, value in arguments.items() if value and (name in known or "." in name)}
    settings = load_settings(*filter(None, arguments.get("params_file", "").split(",")), changes=changes)
    parameters: dict[str, object] = {
        name: (list(value) or [""]) if isinstance(value, tuple) else value for name, value in settings.changes.items()
    }
    return plan(settings), parameters | {"use_sim_time": arguments.get("use_sim_time", "").lower() == "true"}
