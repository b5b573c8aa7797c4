"""`obr run`"""

from argparse import Namespace

from obr_ros.cli.ros import need_ros
from obr_ros.core.errors import ObrError
from obr_ros.io.params import parse_pairs
from obr_ros.io.source import parse_source


def main(args: Namespace) -> None:
    need_ros("obr run", args.subnet)

    from obr_ros.nodes.graph import run_graph
    from obr_ros.nodes.plan import settings_for_source

    options = {
        "source": args.source,
        "record.folder": args.record,
        "record.pictures": args.pictures,
        "overlay": args.view,
    }
    changes = parse_pairs(args.set) | {name: value for name, value in options.items() if value}
    settings = settings_for_source(args.params, changes, args.topic)
    if args.pictures and not settings.record.folder:
        raise ObrError("--pictures adds the images to a recording. Give --record DIR too.")
    if (args.topic or args.rate is not None) and parse_source(settings.source).kind != "bag":
        raise ObrError(f"--topic and --rate are for a bag, and {settings.source} is none. A live topic is topic:/name.")
    rate = [] if args.rate is None else ["-p", f"player:rate:={args.rate}"]
    run_graph(settings, ["--ros-args", *rate, *args.ros_args], args.view)
