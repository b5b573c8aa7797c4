"""Occupant behaviour recognition: one cabin camera in, stable alerts out."""

from importlib import import_module
from pkgutil import extend_path
from typing import Any

# Lets a checkout find the generated obr_ros.msg of the installed package.
__path__ = extend_path(__path__, __name__)

_EXPORTS = {"Monitor": "monitor", "ObrError": "core.errors", "load_settings": "io.params"}
__all__ = list(_EXPORTS)


def __getattr__(name: str) -> Any:
    """Import on first use, so that a subscriber of obr_ros.msg pays for no models."""
    if name not in _EXPORTS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_EXPORTS[name]}"), name)
