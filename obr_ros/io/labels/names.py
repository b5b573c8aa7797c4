"""From the names in a user's labels to classes and seats."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

import yaml

from obr_ros.core.behaviors import NORMAL
from obr_ros.core.errors import ObrError, suggestion
from obr_ros.core.limits import MOST_SETTINGS_BYTES
from obr_ros.io.files import read_up_to
from obr_ros.io.labels.sheet import folded, read_sheet
from obr_ros.io.labels.types import UNSURE

IGNORE = "ignore"  # as if the label were not there
# Things that labellers note and no class stands for. Only a look upwards is off the road.
ASIDES = {"blink": NORMAL, "talking": NORMAL, "laughing": NORMAL, "look_up": UNSURE}
ROLES = {"name": ("name", "label", "from"), "class": ("class", "to", "behavior", "behaviour")}


def key(name: str) -> str:
    """The same for 'Phone Talk Left' and 'phone_talk_left'."""
    return re.sub(r"[^\w/*]|_", "", folded(name)) or name


class Names:
    def __init__(self, classes: Sequence[str], path: Path | None = None) -> None:
        self._targets = {key(name): name for name in (NORMAL, UNSURE, IGNORE, *classes)}
        self._own = {key(name): target for name, target in ASIDES.items()} | self._targets
        self._map: dict[str, tuple[str, str]] = {}
        for where, name, target in _pairs(path) if path else ():
            first, first_where = self._map.setdefault(key(name), (target, where))
            if key(first) != key(target):
                raise ObrError(f"{where}: '{name}' is already mapped to '{first}' ({first_where}). Keep one.")

    def label(self, names: Sequence[str]) -> str | None:
        """None if unknown. The map's names come first, then its patterns, then our own names, and last its '*'."""
        keys = [key(name) for name in names]
        mapped = [each for each in keys if each in self._map]
        mapped += [rule for rule in self._map if rule != "*" and any(fnmatchcase(each, rule) for each in keys)]
        if not mapped and (own := [self._own[each] for each in keys if each in self._own]):
            return own[0]
        if not (entry := self._map.get(mapped[0] if mapped else "*")):
            return None
        target, where = entry
        if key(target) not in self._targets:
            raise ObrError(f"{where}: there is no class '{target}'. {self.hint(target)}")
        return self._targets[key(target)]

    def seat(self, name: str) -> str | None:
        """The seat that the map gives a person or a seat's other name."""
        return self._map[key(name)][0] if key(name) in self._map else None

    def hint(self, name: str) -> str:
        return suggestion(name.casefold(), self._targets.values())


def _pairs(path: Path) -> Iterator[tuple[str, str, str]]:
    if path.suffix.lower() not in (".yaml", ".yml", ".json"):
        sheet = read_sheet(path, ROLES, lambda roles: set(roles) == set(ROLES), "the columns name and class")
        yield from ((row.where, row.text("name"), row.text("class")) for row in sheet.rows)
        return
    try:
        # As nodes, so that 'no' and '01' stay text, and a repeated name is seen.
        tree = yaml.compose(read_up_to(path, MOST_SETTINGS_BYTES), yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise ObrError(f"{path}: {error}") from None
    if not isinstance(tree, yaml.MappingNode):
        raise ObrError(f"{path}: expected lines of the form 'their name: our class'.")
    for name, target in tree.value:
        where = f"{path}, line {name.start_mark.line + 1}"
        if not (isinstance(name.value, str) and isinstance(target.value, str) and target.value):
            raise ObrError(f"{where}: expected 'their name: our class'.")
        yield where, name.value, target.value
