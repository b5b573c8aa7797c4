"""`obr-train suggest`"""

import logging
import shlex
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from obr_ros.analysis.inputs import VIDEO_SUFFIXES
from obr_ros.analysis.notes import kept_notes
from obr_ros.core.behaviors import BEHAVIORS, NORMAL
from obr_ros.core.errors import ObrError
from obr_ros.io.labels import UNSURE
from obr_ros.io.recording import open_recording
from obr_ros.perception.bundle import open_bundle
from obr_training.cli.options import cache_of, settings_of
from obr_training.data.label_files import LABELS
from obr_training.data.recordings import find_recordings
from obr_training.recipe import NONE
from obr_training.teach.drafts import SIGLIP
from obr_training.teach.hands import held_things
from obr_training.teach.review import PAGE, Entry, check_unused, entries, write_review
from obr_training.teach.siglip import Siglip
from obr_training.teach.watch import watch

log = logging.getLogger(__name__)


def main(args: Namespace) -> int:
    """Exits with 1 if some recordings could not be read. The others are drafted all the same."""
    settings, recordings = settings_of(args, args.recordings), find_recordings(args.recordings)
    if not args.recordings.exists():
        raise ObrError(f"{args.recordings}: there is no such file or folder.")
    open_bundle(settings)
    check_unused(args.out)
    siglip = None if args.siglip == NONE else Siglip(args.siglip)
    found: list[Entry] = []
    with kept_notes() as notes:
        for name, path in recordings.items():
            print(f"Drafting {path}", flush=True)
            try:
                found += _entries(name + path.suffix * (path.suffix.lower() in VIDEO_SUFFIXES), path, args, siglip)
            except ObrError as error:
                log.warning("%s has no drafts: %s", name, error)
    if not found:
        raise ObrError(f"No recording in {args.recordings} could be drafted.")
    write_review(args.out, found, args.seat, list(dict.fromkeys([*BEHAVIORS, *settings.model_classes, UNSURE])), notes)
    events = sum(entry.draft.label not in (NORMAL, UNSURE) for entry in found)
    print(f"{len(found)} model-labelled drafts, {events} of them events. Look through {args.out / PAGE},")
    command = ["obr-train", "fit", str(args.recordings), "--labels", str(args.out / LABELS), "--out", "BUNDLE"]
    print(f"correct {args.out / LABELS}, and then run: {shlex.join(command)}")
    return int(len({entry.clip for entry in found}) < len(recordings))


def _entries(clip: str, path: Path, args: Namespace, siglip: Siglip | None) -> Iterator[Entry]:
    recording = open_recording(path, args.topic)
    settings = settings_of(args, args.recordings, recording.settings)
    watched = watch(recording, settings, args.seat, cache_of(args))
    if not recording.holds_pictures:
        log.warning("%s has no pictures, so there are none to review, or to show to SigLIP.", clip)
    elif siglip:
        things = held_things(recording, settings, watched, siglip)
        watched = replace(watched, opinions={**watched.opinions, SIGLIP: things})
    return entries(clip, recording, settings, watched)
