"""Reads a bundle's folder, and trusts nothing in it."""

import hashlib
import json
import math
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MOST_CLASSES, MOST_MANIFEST_BYTES, MOST_MODEL_BYTES, MOST_WINDOW_S, MOST_WINDOW_SAMPLES
from obr_ros.core.manifest import CROPS, FORMAT_VERSION, PREPROCESSING, Manifest
from obr_ros.io.files import inside, read_up_to

MANIFEST = "manifest.json"
REFIT = "Fit it again with this version of obr-train."


def read_manifest(folder: Path) -> Manifest:
    import msgspec  # memory that a node with no bundle does not need

    if not (path := inside(folder, MANIFEST)).is_file():
        raise ObrError(f"model: {folder} is not a bundle: it has no {MANIFEST}. 'obr-train fit' makes one.")
    try:
        tree = json.loads(read_up_to(path, MOST_MANIFEST_BYTES))
        for name, ours in ("format_version", FORMAT_VERSION), ("preprocessing", PREPROCESSING):
            if tree[name] != ours:
                raise ObrError(f"{path}: its {name} is {tree[name]}, and ours is {ours}. {REFIT}")
        manifest = msgspec.convert(tree, Manifest)
        _check(manifest)
    except (KeyError, OverflowError, RecursionError, TypeError, ValueError, msgspec.ValidationError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise ObrError(f"{path} is damaged: {cause}. Copy the bundle again.") from None
    _check_limits(path, manifest)
    return manifest


def read_file(folder: Path, manifest: Manifest, name: str) -> bytes:
    path = inside(folder, name)
    content = read_up_to(path, MOST_MODEL_BYTES) if path.is_file() else b""
    if not content or hashlib.sha256(content).hexdigest() != manifest.sha256.get(name):
        raise ObrError(f"{path} is missing or damaged. Copy the bundle again.")
    return content


def _check(manifest: Manifest) -> None:
    if not (manifest.parts and manifest.classes and all(part.file in manifest.sha256 for part in manifest.parts)):
        raise ValueError("it needs classes, and a model with its hash")
    if manifest.frame and manifest.frame.crop not in CROPS:
        raise ValueError(f"there is no crop '{manifest.frame.crop}'")
    if part := manifest.sequence:
        encoding = part.encoding
        whole = len(encoding.names) == len(encoding.mean) == len(encoding.spread)
        finite = all(map(math.isfinite, encoding.mean + encoding.spread))
        if not (whole and finite and {*encoding.flagged} <= {*encoding.names} and min(encoding.spread) > 0):
            raise ValueError("its encoding does not add up")
        if not part.sampling.span_s >= 0:
            raise ValueError("its span is negative")


def _check_limits(path: Path, manifest: Manifest) -> None:
    if len(manifest.classes) > MOST_CLASSES:
        raise ObrError(f"{path} has {len(manifest.classes)} classes, and the limit is {MOST_CLASSES}.")
    window = manifest.sequence and manifest.sequence.sampling
    if window and (window.span_s > MOST_WINDOW_S or window.samples > MOST_WINDOW_SAMPLES):
        raise ObrError(f"{path}: its window is past the limit of {MOST_WINDOW_S} s and {MOST_WINDOW_SAMPLES} samples.")
