"""The monitor, as one respawned process a node. Any setting is also an argument: eyes_closed.hold_s:=1.5"""

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction, Shutdown
from launch_ros.actions import Node

from obr_ros.nodes.plan import launch_plan


def start(context: LaunchContext) -> list[Node]:
    arguments = context.launch_configurations
    names, parameters = launch_plan(arguments)

    def node(name: str) -> Node:
        if name == "player":
            own = {"parameters": [parameters, {"rate": float(arguments["rate"] or 1)}], "on_exit": Shutdown()}
        else:
            own = {"parameters": [parameters], "respawn": True, "respawn_delay": 0.5}
        return Node(
            package="obr_ros", executable=name, namespace=arguments["namespace"] or None, output="screen", **own
        )

    return [node(name) for name in names]


def generate_launch_description() -> LaunchDescription:
    arguments = {
        "source": "a camera (0, /dev/video0), a video, a bag, topic:/name or demo; by default the parameter file's",
        "model": "a bundle's folder, from obr-train",
        "params_file": "parameter files or profiles, separated by commas",
        "record": "record a new bag in this folder; record.pictures:=true adds the images",
        "topic": "a bag's image topic, if it has several",
        "rate": "play a bag this many times as fast as it was recorded",
        "namespace": "for the nodes and their topics",
        "use_sim_time": "true to follow /clock",
    }
    declared = [DeclareLaunchArgument(name, default_value="", description=text) for name, text in arguments.items()]
    return LaunchDescription([*declared, OpaqueFunction(function=start)])
