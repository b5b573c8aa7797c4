"""`obr check`"""

import itertools
from argparse import Namespace
from pathlib import Path

from obr_ros.analysis.check import Check
from obr_ros.cli.ros import source_frames
from obr_ros.core.errors import ObrError
from obr_ros.io.files import is_input, written_whole
from obr_ros.io.params import load_settings, parse_pairs
from obr_ros.io.picture import to_jpeg
from obr_ros.io.source import parse_source, with_topic


def main(args: Namespace) -> int:
    """Exits with 1 if no driver is seen at all."""
    source = {"source": with_topic(args.source, args.topic)} if args.source else {}
    settings = load_settings(*args.params, changes=parse_pairs(args.set) | source)
    if args.out and is_input(args.out, [parse_source(settings.source).name, settings.calibration.file, *args.params]):
        raise ObrError(f"{args.out} is an input, and would be overwritten. Choose another --out.")
    check, start_s = Check(settings), None
    for time_s, image in source_frames(settings, args.subnet):
        start_s = time_s if start_s is None else start_s
        if abs(time_s - start_s) > args.seconds:
            break
        check.add(time_s, image)
    for finding in check.findings():
        print("ok " if finding.good else "FIX", finding.text)
    if (picture := check.picture()) is not None:
        path = args.out or next(path for path in map(_numbered, itertools.count()) if not path.exists())
        with written_whole(path) as draft:
            draft.write_bytes(to_jpeg(picture))
        print(f"The seats and landmarks are drawn in {path}")
    return 0 if check.sees_driver else 1


def _numbered(number: int) -> Path:
    return Path(f"check-{number}.jpg" if number else "check.jpg")
