"""`obr params`, which also writes config/default.yaml and the tables of docs/parameters.md."""

import json
from argparse import Namespace
from collections.abc import Iterator

from obr_ros.core.declare import Value, flatten, walk
from obr_ros.core.settings import Settings
from obr_ros.io.params import load_settings, parse_pairs


def main(args: Namespace) -> None:
    settings = load_settings(*args.params, changes=parse_pairs(args.set))
    print("\n".join(as_markdown(settings) if args.markdown else as_yaml(settings)))


def as_yaml(settings: Settings) -> Iterator[str]:
    yield from ("/**:", "  ros__parameters:")
    last_section = ""
    for name, value, spec in walk(settings):
        section, _, key = name.rpartition(".")
        if section and section != last_section:
            yield f"    {section}:"
        last_section, indent = section, " " * (6 if section else 4)
        limits = f" ({f'{spec.allowed} {spec.unit}'.strip()})" if spec.limits else ""
        shown = '[""]' if value == () else json.dumps(value)  # ROS cannot read an empty list
        yield f"{indent}{key}: {shown}  # {spec.help}{limits}"


def as_markdown(settings: Settings) -> Iterator[str]:
    """The rules share their fields, so those stand once, with a table of each kind's values."""
    fields = {name: spec for rule in settings.rule_sections.values() for name, _, spec in walk(rule)}
    yield from ("| Name | Default | Unit | Range | Meaning |", "|---|---|---|---|---|")
    for name, value, spec in walk(settings):
        if name.partition(".")[0] not in settings.rule_sections:
            yield f"| `{name}` | {_cell(value)} | {spec.unit} | {spec.allowed} | {spec.help} |"
    for name, spec in fields.items():
        allowed = "the 17 behaviours, and a bundle's classes" if name == "behaviors" else spec.allowed
        yield f"| `KIND.{name}` | below | {spec.unit} | {allowed} | {spec.help} |"
    yield from ("", f"| `KIND` | {' | '.join(f'`{kind}`' for kind in settings.rule_sections)} |")
    yield "|---" * (len(settings.rule_sections) + 1) + "|"
    for name in fields:
        values = (flatten(rule).get(name) for rule in settings.rule_sections.values())
        yield f"| `{name}` | {' | '.join('' if value is None else _cell(value) for value in values)} |"


def _cell(value: Value) -> str:
    return ", ".join(value) if isinstance(value, tuple) else json.dumps(value).strip('"')
