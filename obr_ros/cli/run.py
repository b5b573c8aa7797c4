"""`obr run`"""

from argparse import Namespace

from obr_ros.cli.ros import need_ros
from obr_ros.core.errors import ObrError
from obr_ros.io.params import parse_pairs


def main(args: Namespace) -> None:
    need_ros("obr run", args.subnet)

    from obr_ros.nodes.graph import run_graph
    from obr_ros.nodes.plan import plan

    options = {
        "source": args.source,
        "record.folder": args.record,
        "record.pictures": args.pictures,
        "overlay": args.view,
    }
    changes = parse_pairs(args.set) | {name: value for name, value in options.items() if value}
    planned = plan(args.params, changes, args.topic)
    settings = planned.settings
    if args.pictures and not settings.record.folder:
        raise ObrError("--pictures adds the images to a recording. Give --record DIR too.")
    if (args.topic or args.rate is not None) and "player" not in planned.nodes:
        raise ObrError(f"--topic and --rate are for a bag, and {settings.source} is none. A live topic is topic:/name.")
    rate = [] if args.rate is None else ["-p", f"player:rate:={args.rate}"]
    run_graph(planned, ["--ros-args", *rate, *args.ros_args], args.view)
