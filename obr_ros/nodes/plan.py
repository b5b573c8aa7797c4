"""Which nodes a set of settings needs. Everything that can be checked is, before any of them starts."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from obr_ros.core.declare import flatten
from obr_ros.core.settings import Settings
from obr_ros.io.bag.recording import BagRecording
from obr_ros.io.params import load_settings
from obr_ros.io.recording import open_recording
from obr_ros.io.source import parse_source, with_topic
from obr_ros.perception.bundle import open_bundle
from obr_ros.perception.models import load_models


def settings_for_source(files: Sequence[str], changes: Mapping[str, object], topic: str = "") -> Settings:
    """The files and changes on top of the defaults, or on top of the recorded settings if the source is a bag."""
    source = parse_source(str(changes.get("source") or load_settings(*files, changes=changes).source))
    if source.kind != "bag":
        return load_settings(*files, changes=changes)
    topic = topic or source.topic
    recorded = BagRecording(Path(source.name), topic).settings
    # By its full name, since recording to the folder that stood for it would put a second bag there.
    return load_settings(*files, changes={**changes, "source": with_topic(source.name, topic)}, base=recorded)


def plan(settings: Settings) -> list[str]:
    """The nodes' names, upstream first."""
    source = parse_source(settings.source)
    names = {"topic": [], "bag": ["player"]}.get(source.kind, ["camera"])
    recording = open_recording(Path(source.name), source.topic) if source.kind in ("video", "bag") else None
    if bundle := open_bundle(settings):
        for part in bundle.manifest.parts:
            bundle.load(part)
    if not (recording and recording.holds_features):
        names.append("features")
        if settings.landmarks:
            load_models(settings.models_folder)
    return [
        *names,
        "classifier",
        "alerts",
        *["overlay"] * settings.overlay,
        *["recorder"] * bool(settings.record.folder),
    ]


def launch_plan(arguments: Mapping[str, str]) -> tuple[list[str], dict[str, object]]:
    """The nodes' names and their ROS parameters, from a launch file's arguments."""
    # A launch file that includes ours passes its own arguments down, so other plain names are not errors.
    known = flatten(Settings())
    changes = {name: value for name, value in arguments.items() if value and (name in known or "." in name)}
    changes |= {"record.folder": arguments["record"]} if arguments.get("record") else {}
    files = [name for name in arguments.get("params_file", "").split(",") if name]
    settings = settings_for_source(files, changes, arguments.get("topic", ""))
    simulated = arguments.get("use_sim_time", "").lower() == "true"
    return plan(settings), ros_parameters(settings) | {"use_sim_time": simulated}


def ros_parameters(settings: Settings) -> dict[str, object]:
    """Those that differ from the defaults. ROS cannot tell the type of an empty list."""
    changes = settings.changes.items()
    return {name: (list(value) or [""]) if isinstance(value, tuple) else value for name, value in changes}
