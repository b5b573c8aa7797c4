"""Which nodes a set of settings needs, and the checks that come before any is started in a process of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from obr_ros.core.declare import flatten
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.io.bag.recording import BagRecording
from obr_ros.io.params import load_settings
from obr_ros.io.source import parse_source, with_topic
from obr_ros.io.video import Video
from obr_ros.nodes.parameters import ros_value
from obr_ros.perception.bundle import open_bundle
from obr_ros.perception.models import load_models


@dataclass(frozen=True)
class Plan:
    settings: Settings
    nodes: tuple[str, ...]  # upstream first

    def only(self, names: Sequence[str]) -> "Plan":
        """One host's share."""
        if unknown := [name for name in names if name not in self.nodes]:
            raise ObrError(f"nodes: '{unknown[0]}' is none of those that these settings need: {', '.join(self.nodes)}.")
        return Plan(self.settings, tuple(name for name in self.nodes if name in names))

    def check(self) -> None:
        """Load what the nodes will. One that found a fault by itself would only be respawned."""
        settings = self.settings
        if "camera" in self.nodes and (source := parse_source(settings.source)).kind == "video":
            Video(Path(source.name))
        if "features" in self.nodes and settings.landmarks:
            load_models(settings.models_folder)
        if bundle := open_bundle(settings):
            for node, part in ("features", bundle.manifest.frame), ("classifier", bundle.manifest.sequence):
                if part and node in self.nodes:
                    bundle.load(part)

    @property
    def ros_parameters(self) -> dict[str, object]:
        """Those that differ from the defaults."""
        return {name: ros_value(value) for name, value in self.settings.changes.items()}


def plan(files: Sequence[str], changes: Mapping[str, object], topic: str = "") -> Plan:
    """The files and changes on top of the defaults, or on top of the recorded settings if the source is a bag."""
    source = parse_source(str(changes.get("source") or load_settings(*files, changes=changes).source))
    if source.kind == "bag":
        topic = topic or source.topic
        bag = BagRecording(Path(source.name), topic)
        # By its full name, since recording to the folder that stood for it would put a second bag there.
        changes = {**changes, "source": with_topic(source.name, topic)}
        settings = load_settings(*files, changes=changes, base=bag.settings)
        inputs = ("player",) if bag.holds_features else ("player", "features")
    else:
        settings = load_settings(*files, changes=changes)
        inputs = ("features",) if source.kind == "topic" else ("camera", "features")
    bystanders = ("overlay",) * settings.overlay + ("recorder",) * bool(settings.record.folder)
    return Plan(settings, (*inputs, "classifier", "alerts", *bystanders))


def launch_plan(arguments: Mapping[str, str]) -> tuple[list[str], dict[str, object]]:
    """The nodes' names and their ROS parameters, from a launch file's arguments."""
    # A launch file that includes ours passes its own arguments down, so other plain names are not errors.
    known = flatten(Settings())
    changes = {name: value for name, value in arguments.items() if value and (name in known or "." in name)}
    changes |= {"record.folder": arguments["record"]} if arguments.get("record") else {}
    planned = plan(_listed(arguments.get("params_file", "")), changes, arguments.get("topic", ""))
    planned = planned.only(_listed(arguments.get("nodes", "")) or planned.nodes)
    planned.check()
    simulated = arguments.get("use_sim_time", "").lower() == "true"
    return list(planned.nodes), planned.ros_parameters | {"use_sim_time": simulated}


def _listed(text: str) -> list[str]:
    return [name for name in text.split(",") if name]
