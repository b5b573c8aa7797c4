"""A bag through the monitor, with its recorded settings. It ends with the bag. Any setting is also an argument."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch.substitutions import LaunchConfiguration


def generate_launch_description() -> LaunchDescription:
    monitor = PythonLaunchDescriptionSource(str(Path(__file__).with_name("monitor.launch.py")))
    return LaunchDescription(
        [
            DeclareLaunchArgument("bag", description="a bag of features or of images"),
            DeclareLaunchArgument("use_sim_time", default_value="true", description="publish /clock, and follow it"),
            IncludeLaunchDescription(monitor, launch_arguments={"source": LaunchConfiguration("bag")}.items()),
        ]
    )
