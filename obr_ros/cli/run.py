"""`obr run`"""

import os
from argparse import Namespace
from importlib.util import find_spec

from obr_ros.core.errors import ObrError
from obr_ros.io.params import parse_pairs
from obr_ros.io.source import parse_source


def main(args: Namespace) -> None:
    if not (find_spec("rclpy") and find_spec("obr_ros.msg")):
        raise ObrError(
            "'obr run' needs ROS 2, and obr_ros was installed without it: the ROS wheels are for x86-64 Linux and "
            "Python 3.10 to 3.12. Source ROS 2 and install obr_ros again. 'obr analyze' works as it is."
        )
    os.environ.setdefault("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")  # the images show a face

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
