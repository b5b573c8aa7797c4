"""All the nodes in one process, for `obr run`."""

from obr_ros.nodes.console import ConsoleNode
from obr_ros.nodes.plan import Plan
from obr_ros.nodes.process import ros_process
from obr_ros.nodes.view import ViewNode


def run_graph(plan: Plan, ros_args: list[str], view: bool = False) -> None:
    """Until Ctrl-C, or the end of a recording."""
    with ros_process(ros_args, publishes_images=True) as process:
        nodes = {name: process.start(name, plan.settings) for name in plan.nodes}
        process.add(ConsoleNode(lambda: nodes["alerts"].first_frame_s))
        if view:
            process.add(ViewNode())
        source = nodes.get("camera") or nodes.get("player")
        process.spin(until=source.finished.is_set if source else lambda: False)
        process.close("shutdown" if process.interrupted else "end_of_input")
