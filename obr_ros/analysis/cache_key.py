"""A name for all that a recording's features depend on: its bytes, its topic, the settings and our code."""

import hashlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from obr_ros.core.declare import flatten
from obr_ros.core.settings import FEATURE_SECTIONS, Settings
from obr_ros.io.files import fingerprint, written_whole
from obr_ros.io.manifest import read_manifest
from obr_ros.io.recording import Recording
from obr_ros.io.share import share_folder

CODE = ("analysis", "core", "io", "perception")  # which holds the layout, and the models' hashes


def cache_key(recording: Recording, settings: Settings, folder: Path) -> str:
    content = [_file_digest(file, folder / "digests") for file in recording.files]
    return digest([repr((content, recording.topic_name, extractor_key(settings))).encode()])


def extractor_key(settings: Settings) -> str:
    package = Path(__file__).parents[1]
    code = [path for name in CODE for path in (package / name).rglob("*.py")]
    code += (share_folder() / "msg").glob("*.msg")
    used = {name: value for name, value in flatten(settings).items() if name.partition(".")[0] in FEATURE_SECTIONS}
    # What counts of a bundle is its frame model, wherever it lies.
    manifest = read_manifest(Path(settings.model).expanduser()) if settings.model else None
    used["model"] = repr((manifest.frame_model, manifest.frame, manifest.seats)) if manifest and manifest.frame else ""
    return digest([repr(used).encode(), *map(Path.read_bytes, sorted(code))])


def _file_digest(path: Path, folder: Path) -> str:
    """Remembered until the file is touched, since merely reading an hour of raw images takes minutes."""
    memo = folder / digest([repr(fingerprint(path)).encode()])
    if memo.is_file() and (known := memo.read_text("ascii", "replace")):
        return known
    with path.open("rb") as file:
        found = digest(iter(partial(file.read, 1 << 20), b""))
    with written_whole(memo) as draft:
        draft.write_text(found, "ascii")
    return found


def digest(blocks: Iterable[bytes]) -> str:
    hashed = hashlib.sha256()
    for block in blocks:
        hashed.update(block)
    return hashed.hexdigest()[:32]
