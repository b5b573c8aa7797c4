"""`obr-train enroll`"""

import shlex
import shutil
import signal
import sys
from argparse import Namespace
from contextlib import suppress
from itertools import accumulate, chain
from pathlib import Path

from obr_ros.cli.ros import source_frames
from obr_ros.core.behaviors import BEHAVIORS, NORMAL
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.io.recording import open_recording
from obr_ros.io.source import parse_source, with_topic
from obr_ros.io.viewer import Viewer
from obr_training.cli.options import settings_of
from obr_training.data.label_files import own_classes
from obr_training.data.reading import extracting
from obr_training.teach.behaviors import chosen, plain_name, props
from obr_training.teach.enrolment import Enrolment
from obr_training.teach.feed import sights
from obr_training.teach.prompter import Prompter
from obr_training.teach.screen import shown
from obr_training.teach.session import KEYS, TRANSITION_S, Plan, Session
from obr_training.teach.stand_in import StandIn

PARKED = "Do this only while PARKED, with the parking brake on. Never while driving."
UNNAMED = "unnamed"


def main(args: Namespace) -> int:
    """Exits with 1 if the pictures end before the prompts do, or no take is kept."""
    settings, voice = _settings(args), shlex.split(args.say)
    if voice and not shutil.which(voice[0]):
        raise ObrError(f"--say: there is no command '{voice[0]}'.")
    kind, prompter = parse_source(settings.source).kind, Prompter(voice)
    behaviors, folder = chosen(args.behaviors, own_classes(args.out)), Enrolment(args.out, settings)
    subject = _subject(args.subject, folder)
    if NORMAL not in (*behaviors, *folder.latest_takes(subject, args.seat)):  # or a bundle would never see rest
        behaviors.insert(0, NORMAL)
    plan = Plan(subject, args.seat, behaviors, args.countdown, args.seconds, args.redo, kind not in ("video", "bag"))

    drawn = StandIn(subject, list(dict.fromkeys([*own_classes(args.out), *behaviors]))) if kind == "demo" else None
    frames = drawn.frames(paced=args.view or sys.stdout.isatty()) if drawn else source_frames(settings, args.subnet)
    seen = sights(frames, extracting(settings), args.seat)
    _introduce(plan, prompter.has_keys)
    if args.view:
        seen = shown(seen, Viewer().opened(), prompter, settings)
    if not (first := next(seen, None)):
        raise ObrError(f"No picture came from {args.source}. Is the camera connected, or the topic being published?")

    signal.signal(signal.SIGINT, signal.default_int_handler)  # a topic's own would pass Ctrl-C off as silence
    session = Session(plan, chain([first], seen), folder, prompter, drawn.act if drawn else lambda _: None)
    finished = False
    try:
        with prompter.listening(), suppress(StopIteration):
            session.run(paused=plan.live and prompter.has_keys and not drawn)
            finished = True
    finally:
        _conclude(plan, session.kept, args)
    if not finished:
        print(f"The pictures of {args.source} ended first.", file=sys.stderr)
    return 0 if finished and session.kept else 1


def _settings(args: Namespace) -> Settings:
    source = parse_source(text := with_topic(args.source, args.topic))
    recorded = open_recording(Path(source.name), source.topic).settings if source.kind == "bag" else Settings()
    return settings_of(args, args.out, recorded).with_changes({"source": text})


def _subject(name: str, folder: Enrolment) -> str:
    known = list(filter(None, folder.subjects()))
    if not name and sys.stdin.isatty():
        choices = f" ({', '.join(known)}, or a new name)" if known else ""
        with suppress(EOFError):
            name = input(f"Who is in the seat{choices}? ").strip()
    return plain_name(name or UNNAMED, known)


def _introduce(plan: Plan, has_keys: bool) -> None:
    ends_s = list(accumulate(map(plan.length_s, plan.behaviors)))
    print(PARKED)
    print(f"{len(plan.behaviors)} behaviours of '{plan.subject}', in about {ends_s[-1] / 60:.1f} minutes.")
    if own := [name for name in plan.behaviors if name not in BEHAVIORS]:
        print(f"Classes of your own: {', '.join(own)}.")
    if not plan.live:
        print(f"A recording must keep to this timetable. Each behaviour may begin up to {TRANSITION_S:g} s sooner.")
        for behavior, end_s in zip(plan.behaviors, ends_s, strict=True):
            print(f"  {end_s - plan.held_s(behavior):6g} s to {end_s:4g} s  {behavior}")
        return
    if needed := props(plan.behaviors):
        print(f"Have within reach: {', '.join(needed)}.")
    print("Sit as usual during each countdown. One bell: start, and keep moving a little. Two: stop. Three: not seen.")
    print(f"That was a bell: turn up the sound if you missed it. {KEYS * has_keys}\a", flush=True)


def _conclude(plan: Plan, kept: set[str], args: Namespace) -> None:
    print(f"\nKept {len(kept)} of {len(plan.behaviors)} behaviours in {args.out}.")
    if left := [name for name in plan.behaviors if name not in kept]:
        print(f"For the others, run this again with: --subject {plan.subject} --behaviors {','.join(left)}")
    if kept:
        print(f"Next: obr-train fit {shlex.quote(str(args.out))} --recipe quick --out BUNDLE")
