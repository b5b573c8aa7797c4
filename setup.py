"""The pip route. It builds the messages with the CMakeLists.txt that colcon uses; colcon ignores this file."""

import os
import platform
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCED_ROS = "ROS_DISTRO" in os.environ
ROS_WHEELS = (
    not SOURCED_ROS and (sys.platform, platform.machine()) == ("linux", "x86_64") and sys.version_info < (3, 13)
)

# Their OpenCV and cv_bridge are built for numpy 1.
NUMPY = "numpy<2" if os.environ.get("ROS_DISTRO") in ("humble", "iron", "jazzy", "kilted") else "numpy"
LINES = Path(__file__).with_name("requirements.txt").read_text().splitlines()
REQUIRES = [*filter(None, (line.partition("#")[0].strip() for line in LINES)), NUMPY]
OPENCV = ["opencv-python-headless>=4.5,<5"]
ROS_REQUIRES = [
    "ros-jazzy-rclpy[fastrtps]==7.1.6",
    *(f"ros-jazzy-{name}-msgs" for name in ("diagnostic", "geometry", "nav", "rosgraph", "sensor")),
    "ros-jazzy-std-srvs",
]
ROS_BUILD_REQUIRES = ["cmake<4", "ninja", "numpy", "catkin-pkg", ROS_REQUIRES[0]] + [
    f"ros-jazzy-{name}"
    for name in (
        "std-msgs",
        "ament-package",
        "ament-cmake",
        *(f"ament-cmake-{part}" for part in ("include-directories", "ros", "gmock", "gtest", "pytest")),
        "python-cmake-module",
        "rosidl-default-generators",
        "rosidl-core-generators",
    )
]


class BuildMessages(build_ext):
    """Installs the ament package into a scratch prefix, and takes the wheel's contents from there."""

    def run(self) -> None:
        build, prefix = Path(self.build_temp, "cmake"), Path(self.build_temp, "prefix").absolute()
        shutil.rmtree(self.build_temp, ignore_errors=True)  # CMake's cache names pip's last build environment
        env = dict(os.environ)
        if ROS_WHEELS:
            ros_prefix = str(Path(find_spec("ament_package").origin).parents[4])
            env.update(AMENT_PREFIX_PATH=ros_prefix, CMAKE_PREFIX_PATH=ros_prefix, CMAKE_GENERATOR="Ninja")
        options = [f"-DCMAKE_INSTALL_PREFIX={prefix}", f"-DPython3_EXECUTABLE={sys.executable}", "-DBUILD_TESTING=OFF"]
        subprocess.run(["cmake", "-S", ".", "-B", build, "-Wno-dev", *options], env=env, check=True)
        subprocess.run(["cmake", "--build", build, "--target", "install"], env=env, check=True)

        generated = next(prefix.glob("**/*-packages/obr_ros"))
        shutil.copytree(generated, Path(self.build_lib, "obr_ros"), dirs_exist_ok=True)
        patterns = ("lib/*.so", "lib/obr_ros/*", "share/**/*")
        files = [path for pattern in patterns for path in prefix.glob(pattern) if path.is_file()]
        self.distribution.data_files = [(str(path.parent.relative_to(prefix)), [str(path)]) for path in files]


setup(
    setup_requires=ROS_BUILD_REQUIRES if ROS_WHEELS else [],
    # A sourced ROS brings its own OpenCV, which pip's must not shadow.
    install_requires=REQUIRES + ([] if SOURCED_ROS else OPENCV) + (ROS_REQUIRES if ROS_WHEELS else []),
    ext_modules=[Extension("obr_ros.msg", [])] if ROS_WHEELS or SOURCED_ROS else [],
    cmdclass={"build_ext": BuildMessages},
    data_files=[
        ("share/obr_ros", ["package.xml"]),
        *((f"share/obr_ros/{name}", [str(path) for path in Path(name).glob("*.*")]) for name in ("config", "msg")),
    ],
)
