"""How settings are declared, listed by dotted name, and checked."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from typing import Any, TypeVar

from obr_ros.core.errors import ObrError, suggestion

T = TypeVar("T")
Value = bool | int | float | str | tuple[str, ...]


@dataclass(frozen=True)
class Spec:
    help: str
    unit: str = ""
    limits: tuple[float, float] | None = None
    choices: tuple[Value, ...] = ()

    @property
    def allowed(self) -> str:
        if self.limits:
            return f"{self.limits[0]:g} to {self.limits[1]:g}"
        return ", ".join(map(str, self.choices))


def setting(
    default: T, help: str, unit: str = "", limits: tuple[float, float] | None = None, choices: tuple[Value, ...] = ()
) -> T:
    """A dataclass field that users can set. Its type is its default's."""
    return field(default=default, metadata={"spec": Spec(help, unit, limits, choices)})


def walk(section: Any, prefix: str = "") -> Iterator[tuple[str, Value, Spec]]:
    """Every setting under a section: dotted name, value and declaration."""
    for each in fields(section):
        value = getattr(section, each.name)
        if is_dataclass(value):
            yield from walk(value, f"{prefix}{each.name}.")
        else:
            yield prefix + each.name, value, each.metadata["spec"]


def flatten(section: Any) -> dict[str, Value]:
    return {name: value for name, value, _ in walk(section)}


def override(section: T, changes: Mapping[str, object]) -> T:
    """A copy with the changes made, or an error that says what would be right."""
    declared = {name: (value, spec) for name, value, spec in walk(section)}
    for name, value in changes.items():
        if name not in declared:
            raise ObrError(f"There is no setting '{name}'. {suggestion(name, declared)}")
        section = _replace(section, name, _checked(name, value, *declared[name]))
    return section


def _replace(section: Any, name: str, value: Value) -> Any:
    head, _, rest = name.partition(".")
    return replace(section, **{head: _replace(getattr(section, head), rest, value) if rest else value})


def _checked(name: str, given: object, current: Value, spec: Spec) -> Value:
    kind = type(current)
    try:
        value: Any = _CONVERTERS[kind][0](given)
    except (KeyError, TypeError, ValueError):
        raise ObrError(f"{name} must be {_CONVERTERS[kind][1]}, not {given!r}.") from None
    if spec.limits and not spec.limits[0] <= value <= spec.limits[1]:
        raise ObrError(f"{name} must be from {f'{spec.allowed} {spec.unit}'.strip()}, not {given}.")
    for item in value if kind is tuple else [value]:
        if spec.choices and item not in spec.choices:
            raise ObrError(f"{name} cannot be '{item}'. Choose from: {spec.allowed}.")
    return value


def _flag(given: object) -> bool:
    words = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
    return words[str(given).lower()]


def _number(given: object) -> float:
    if not math.isfinite(value := float(str(given))):
        raise ValueError
    return value


def _whole(given: object) -> int:
    if not (value := _number(given)).is_integer():
        raise ValueError
    return int(value)


def _text(given: object) -> str:
    if type(given) not in (str, int):
        raise TypeError
    return str(given)


def _texts(given: Any) -> tuple[str, ...]:
    items = given.strip("[] ").split(",") if isinstance(given, str) else given
    return tuple(text for item in items if (text := _text(item).strip("'\" ")))


_CONVERTERS: dict[type, tuple[Any, str]] = {
    bool: (_flag, "true or false"),
    int: (_whole, "a whole number"),
    float: (_number, "a number, such as 1.5"),
    str: (_text, "text"),
    tuple: (_texts, "a list of names"),
}
