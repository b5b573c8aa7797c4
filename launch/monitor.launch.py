"""The monitor, as one respawned process a node. Any setting is also an argument: eyes_closed.hold_s:=1.5"""

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch_ros.actions import Node

from obr_ros.nodes.plan import launch_plan


def start(context: LaunchContext) -> list[Node]:
    arguments = context.launch_configurations
    names, parameters = launch_plan(arguments)
    common = {"namespace": arguments["namespace"] or None, "respawn": True, "respawn_delay": 0.5, "output": "screen"}
    return [Node(package="obr_ros", executable=name, parameters=[parameters], **common) for name in names]


def generate_launch_description() -> LaunchDescription:
    arguments = {
        "source": "a camera (0, /dev/video0), a video file, topic:/name or demo; by default the parameter file's",
        "params_file": "parameter files or profiles, separated by commas",
        "namespace": "for the nodes and their topics",
        "use_sim_time": "true to follow /clock",
    }
    declared = [DeclareLaunchArgument(name, default_value="", description=text) for name, text in arguments.items()]
    return LaunchDescription([*declared, OpaqueFunction(function=start)])
