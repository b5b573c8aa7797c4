"""`obr-train test`"""

import json
import logging
from argparse import Namespace

from obr_ros.core.errors import ObrError, listed
from obr_ros.io.files import written_whole
from obr_ros.io.labels import key
from obr_ros.perception.bundle import Bundle
from obr_training.cli.options import read, source_of
from obr_training.report import headline
from obr_training.scoring import score_bundle

log = logging.getLogger(__name__)


def main(args: Namespace) -> None:
    if args.json and args.json.exists() and args.json.stat().st_size and not args.overwrite:
        raise ObrError(f"{args.json} exists. Choose another --json, or give --overwrite.")
    bundle = Bundle(args.bundle)
    manifest, source = bundle.manifest, source_of(args)
    data = read(source, args, manifest.needs_landmarks, bool(manifest.frame), manifest.classes)
    people = manifest.metrics.get("people", {})
    known = {key(name) for side in ("train", "validation") for name in people.get(side, ())}
    if seen := sorted(name for name in data.subjects if key(name) in known):
        log.warning("The bundle was trained or tuned on %s, so this overstates how it does on strangers.", listed(seen))
    figures = score_bundle(bundle, data) | {"seen_people": seen}
    print(headline(figures) + f", with people whom the fit saw: {listed(seen)}" * bool(seen))
    if args.json:
        with written_whole(args.json) as draft:
            draft.write_text(json.dumps(figures, indent=1) + "\n")
