"""Writes a bundle's folder: whole, or not at all."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.manifest import Manifest
from obr_ros.io.files import written_whole
from obr_ros.io.manifest import MANIFEST, read_file, read_manifest
from obr_training.export.edgetpu import compiled

REPORT = "report.html"
OUR_FILES = {MANIFEST, REPORT} | {
    f"{part}{end}" for part in ("frame", "sequence") for end in (".tflite", "_edgetpu.tflite", "_golden.npz")
}


def check_free(out: Path, overwrite: bool) -> None:
    above = next(folder for folder in out.absolute().parents if folder.exists())
    if not (above.is_dir() and os.access(above, os.W_OK)):
        raise ObrError(f"{out} cannot be written, since {above} is not a folder that you may write to.")
    if not out.exists():
        return
    if not out.is_dir() or (names := {path.name for path in out.iterdir()}) - OUR_FILES:
        raise ObrError(f"{out} exists, and holds more than a bundle. Choose another --out.")
    if names and not overwrite:
        raise ObrError(f"{out} exists. Choose another --out, or give --overwrite.")


@contextmanager
def staged(out: Path, overwrite: bool) -> Iterator[Path]:
    """A hidden folder, which takes the place of `out` if all goes well."""
    out = out.resolve()
    stage, old = (out.with_name(f".{out.name}.{state}{os.getpid()}") for state in ("partial", "old"))
    stage.mkdir(parents=True)
    try:
        yield stage
        check_free(out, overwrite)
        if out.exists():
            out.rename(old)
        stage.rename(out)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def write_files(folder: Path, manifest: Manifest, files: Mapping[str, bytes]) -> Manifest:
    """The manifest is replaced last and at once, so the folder is a whole bundle at every moment."""
    for name, content in files.items():
        (folder / name).write_bytes(content)
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    manifest = replace(manifest, sha256=manifest.sha256 | hashes)
    with written_whole(folder / MANIFEST) as draft:
        draft.write_text(json.dumps(asdict(manifest), indent=1) + "\n", encoding="utf-8")
    return manifest


def compile_bundle(folder: Path) -> bool:
    """Adds the Coral's file for the model that would run there. False if only the compiler is lacking."""
    manifest = read_manifest(folder)
    if not (model := compiled(read_file(folder, manifest, manifest.parts[0].file))):
        return False
    name = f"{'frame' if manifest.frame else 'sequence'}_edgetpu.tflite"
    if manifest.frame:
        manifest = replace(manifest, frame=replace(manifest.frame, coral_file=name))
    elif manifest.sequence:
        manifest = replace(manifest, sequence=replace(manifest.sequence, coral_file=name))
    (folder / name).unlink(missing_ok=True)  # it could be a link
    write_files(folder, manifest, {name: model})
    return True
