"""`obr-train test`"""

import json
import logging
from argparse import Namespace

from obr_ros.core.errors import ObrError
from obr_ros.io.labels import key
from obr_ros.perception.bundle import Bundle
from obr_training.cli.data import headline, read
from obr_training.data.dataset import listed
from obr_training.data.source import find_source
from obr_training.scoring import score

log = logging.getLogger(__name__)


def main(args: Namespace) -> None:
    if args.json and args.json.exists() and args.json.stat().st_size and not args.overwrite:
        raise ObrError(f"{args.json} exists. Choose another --json, or give --overwrite.")
    bundle = Bundle(args.bundle)
    manifest, source = bundle.manifest, find_source(args.data, args.topic)
    data = read(source, args, manifest.needs_landmarks, bool(manifest.frame), manifest.classes)
    trained = set(map(key, manifest.metrics.get("people", {}).get("train", ())))
    if seen := {take.subject for take in data.takes if key(take.subject) in trained}:
        log.warning("The bundle was trained on %s, so this overstates how it does on strangers.", listed(sorted(seen)))
    figures = score(bundle, data)
    print(headline(figures))
    if args.json:
        args.json.parent.mkdir(parents=True, exist_ok=True)
        (draft := args.json.with_name(f".{args.json.name}")).write_text(json.dumps(figures, indent=1) + "\n")
        draft.replace(args.json)
