"""All the nodes in one process, for `obr run`."""

from obr_ros.core.settings import Settings
from obr_ros.nodes.console import ConsoleNode
from obr_ros.nodes.plan import plan
from obr_ros.nodes.process import ros_process


def run_graph(settings: Settings, ros_args: list[str]) -> None:
    """Until Ctrl-C, or the end of a recording."""
    names = plan(settings)
    with ros_process(ros_args) as process:
        nodes = {name: process.start(name, settings) for name in names}
        process.add(ConsoleNode(lambda: nodes["alerts"].first_frame_s))
        camera = nodes.get("camera")
        process.spin(until=camera.finished.is_set if camera else lambda: False)
        process.close("shutdown" if process.interrupted else "end_of_input")
        if camera and camera.error:
            raise camera.error
