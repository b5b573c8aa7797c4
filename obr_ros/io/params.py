"""Settings from parameter files, profiles and NAME=VALUE pairs."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from obr_ros.core.declare import override
from obr_ros.core.errors import ObrError, suggestion
from obr_ros.core.limits import MOST_SETTINGS_BYTES
from obr_ros.core.settings import Settings
from obr_ros.io.calibration import read_calibration
from obr_ros.io.files import read_up_to
from obr_ros.io.manifest import read_manifest
from obr_ros.io.share import share_folder

NODES = ("camera", "features", "classifier", "alerts", "player", "recorder", "overlay")


def load_settings(
    *files: str | Path, changes: Mapping[str, object] | None = None, base: Settings | None = None
) -> Settings:
    """Each file or profile in turn, and then the changes, on top of the defaults."""
    merged = {**given_in(*files), **(changes or {})}
    # Only a file that is named here is read. One that `base` names was read when it was made, perhaps elsewhere.
    if merged.get("calibration.file") and not merged.get("calibration.normal"):
        merged["calibration.normal"] = read_calibration(Path(str(merged["calibration.file"])).expanduser())
    base = base or Settings()
    if merged.get("model") and not override(base, {"model_classes": merged.get("model_classes", ())}).model_classes:
        brought = base.for_classes(read_manifest(Path(str(merged["model"])).expanduser()).classes)
        merged = {**brought, **merged, "model_classes": brought["model_classes"]}
    return base.with_changes(merged)


def given_in(*files: str | Path) -> dict[str, object]:
    """What these files or profiles set, the last on top."""
    return {name: value for file in files for name, value in read_params(_find(file)).items()}


def parse_pairs(pairs: Iterable[str]) -> dict[str, str]:
    changes = {}
    for pair in pairs:
        name, equals, value = pair.replace(":=", "=", 1).partition("=")
        if not equals:
            raise ObrError(f"--set takes NAME=VALUE, such as eyes_closed.hold_s=1.5, not '{pair}'.")
        changes[name.strip()] = value.strip()
    return changes


def read_params(path: Path) -> dict[str, object]:
    """The checked settings of a ROS parameter file, or of a plain mapping."""
    content = read_up_to(path, MOST_SETTINGS_BYTES)
    if not content.strip():
        raise ObrError(f"{path} is empty. Was it saved whole?")
    try:
        tree = yaml.load(content, _Loader) or {}
        if not isinstance(tree, dict):
            raise ObrError("expected lines of the form 'name: value'.")
        changes: dict[str, object] = {}
        for name, value in (pair for section in _sections(tree) for pair in _dotted(section)):
            if name in changes and changes[name] != value:
                raise ObrError(f"{name} is set twice, to {changes[name]} and to {value}.")
            changes[name] = value
        changes.pop("use_sim_time", None)  # ROS's own
        override(Settings(), changes)
    except (yaml.YAMLError, ObrError, ValueError) as error:
        raise ObrError(f"{path}: {error}") from None
    except RecursionError:
        raise ObrError(f"{path} is nested too deeply for a parameter file.") from None
    return changes


def write_params(changes: Mapping[str, object]) -> str:
    """The text of a ROS parameter file."""
    return yaml.safe_dump({"/**": {"ros__parameters": dict(changes)}}, sort_keys=False)


def _find(file: str | Path) -> Path:
    profiles = {path.stem: path for path in sorted((share_folder() / "config").glob("*.yaml"))}
    path = Path(file).expanduser()
    if path.is_file():
        return path
    if str(file) in profiles:
        return profiles[str(file)]
    raise ObrError(f"'{file}' is neither a file nor a profile. {suggestion(str(file), profiles)}")


def _sections(tree: dict[Any, Any]) -> list[Any]:
    """What a ROS parameter file gives our nodes. A file with no ros__parameters is one section."""
    by_node = dict(_by_node(tree, ""))
    ours = [section for node, section in by_node.items() if node.rpartition("/")[2] in (*NODES, "*", "**")]
    if by_node and not ours:
        raise ObrError(f"it sets nothing for our nodes. Put the settings under '/**', not '{next(iter(by_node))}'.")
    return ours or [tree]


def _by_node(tree: dict[Any, Any], node: str) -> Iterator[tuple[str, Any]]:
    for key, value in tree.items():
        if key == "ros__parameters":
            if strays := set(tree) - {key}:
                raise ObrError(f"'{strays.pop()}' stands beside ros__parameters. Indent it further.")
            yield node, value or {}
        elif isinstance(value, dict):
            yield from _by_node(value, f"{node}/{str(key).strip('/')}")


def _dotted(tree: Any, prefix: str = "") -> Iterator[tuple[str, object]]:
    if not isinstance(tree, dict):
        yield prefix[:-1], tree
        return
    for key, value in tree.items():
        yield from _dotted(value, f"{prefix}{key}.")


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, where PyYAML would drop the first without a word."""

    def compose_node(self, parent: yaml.Node | None, index: Any) -> Any:
        """Aliases can make a small file vast. ROS refuses them too."""
        if self.check_event(yaml.AliasEvent):
            raise ObrError(f"line {self.line + 1} has an alias. Write the value out.")
        return super().compose_node(parent, index)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise ObrError(f"line {key.start_mark.line + 1} repeats '{key.value}'. Merge the two.")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)
