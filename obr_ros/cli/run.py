"""`obr run`"""

import os
from argparse import Namespace
from importlib.util import find_spec

from obr_ros.core.errors import ObrError
from obr_ros.io.params import load_settings, parse_pairs


def main(args: Namespace) -> None:
    source = {"source": args.source} if args.source else {}
    settings = load_settings(*args.params, changes=parse_pairs(args.set) | source)
    if not (find_spec("rclpy") and find_spec("obr_ros.msg")):
        raise ObrError(
            "'obr run' needs ROS 2, and obr_ros was installed without it: the ROS wheels are for x86-64 Linux and "
            "Python 3.10 to 3.12. Source ROS 2 and install obr_ros again. 'obr analyze' works as it is."
        )
    os.environ.setdefault("ROS_AUTOMATIC_DISCOVERY_RANGE", "LOCALHOST")  # the images show a face

    from obr_ros.nodes.graph import run_graph

    run_graph(settings, ["--ros-args", *args.ros_args])
