"""`obr analyze`"""

from argparse import Namespace

from obr_ros.analysis.batch import analyze_all
from obr_ros.analysis.inputs import find_inputs
from obr_ros.analysis.job import Options
from obr_ros.core.declare import override
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.io.params import given_in, parse_pairs
from obr_ros.perception.models import cache_folder


def main(args: Namespace) -> None:
    changes = parse_pairs(args.set)
    override(Settings(), given_in(*args.params) | changes)  # whether they also fit together depends on a bag's own
    cache = args.cache or cache_folder().with_name("features")
    options = Options(args.params, changes, cache, args.topic, args.video, args.pictures)
    inputs = find_inputs(args.inputs, args.out)
    if failed := analyze_all(inputs, options, args.jobs):
        names = ", ".join(str(each.path) for each in failed)
        raise ObrError(f"{len(failed)} of {len(inputs)} inputs failed: {names}")
