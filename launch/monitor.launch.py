"""The monitor, as one respawned process a node. Any setting is also an argument: eyes_closed.hold_s:=1.5"""

import json
import subprocess

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, ExecuteProcess, OpaqueFunction, Shutdown
from launch.events.process import ProcessExited
from launch_ros.actions import Node
from launch_ros.substitutions import ExecutableInPackage

ARGUMENTS = {
    "source": "a camera (0, /dev/video0), a video, a bag, topic:/name or demo; by default the parameter file's",
    "model": "a bundle's folder, from obr-train",
    "params_file": "parameter files or profiles, separated by commas",
    "record": "record a new bag in this folder; record.pictures:=true adds the images",
    "topic": "a bag's image topic, if it has several",
    "rate": "play a bag this many times as fast as it was recorded",
    "nodes": "start only these on this host, separated by commas; by default all that are needed",
    "namespace": "for the nodes and their topics",
    "remap": "FROM:=TO for topics and services, separated by commas",
    "use_sim_time": "true to follow /clock",
}


def plan(context: LaunchContext) -> tuple[list[str], dict[str, object]]:
    """In a child, since `ros2` runs on the system's Python, which lacks our dependencies."""
    program = ExecutableInPackage("plan", "obr_ros").perform(context)
    arguments = json.dumps(dict(context.launch_configurations), default=str)
    done = subprocess.run(program, input=arguments, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise RuntimeError("obr_ros was not started, for the reason above")
    return json.loads(done.stdout)


def remappings(text: str) -> list[tuple[str, ...]]:
    pairs = [tuple(rule.strip().split(":=")) for rule in text.split(",") if rule]
    if not all(len(pair) == 2 and all(pair) for pair in pairs):
        raise RuntimeError(f"remap must be like obr/alerts:=/cabin/alerts,obr/state:=/cabin/state, not '{text}'")
    return pairs


def free_shared_memory(event: ProcessExited, context: LaunchContext) -> ExecuteProcess | None:
    """A node that dies leaves up to 16 MB in /dev/shm. This frees only what no living process holds."""
    died = event.returncode and not context.is_shutdown
    return ExecuteProcess(cmd=["fastdds shm clean"], name="shm_clean", shell=True) if died else None


def start(context: LaunchContext) -> list[Node]:
    arguments = context.launch_configurations
    shared = {"namespace": arguments["namespace"] or None, "remappings": remappings(arguments["remap"])}
    names, parameters = plan(context)

    def node(name: str) -> Node:
        if name == "player":
            own = {"parameters": [parameters, {"rate": float(arguments["rate"] or 1)}], "on_exit": Shutdown()}
        else:
            own = {"parameters": [parameters], "on_exit": free_shared_memory, "respawn": True, "respawn_delay": 0.5}
        return Node(package="obr_ros", executable=name, output="screen", **shared, **own)

    return [node(name) for name in names]


def generate_launch_description() -> LaunchDescription:
    declared = [DeclareLaunchArgument(name, default_value="", description=text) for name, text in ARGUMENTS.items()]
    return LaunchDescription([*declared, OpaqueFunction(function=start)])
