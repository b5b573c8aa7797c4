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

SOURCED_ROS = bool(os.environ.get("ROS_DISTRO"))
ROS_WHEELS = (
    not SOURCED_ROS and (sys.platform, platform.machine()) == ("linux", "x86_64") and sys.version_info < (3, 13)
)
SYSTEM_PYTHON = Path(sys.executable).resolve()

OPENCV = "opencv-python-headless>=4.5.4,<5"  # we run on 5 too, but the cv_bridge that pip can bring does not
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
# ROS opens these by name, and a sourced one does not look in a venv.
PRELOAD = """
import ctypes, pathlib
for library in pathlib.Path(__file__).parents[4].glob("libobr_ros__rosidl_typesupport_*_c.so"):
    ctypes.CDLL(str(library))
"""


def requirements() -> list[str]:
    lines = Path(__file__).with_name("requirements.txt").read_text().splitlines()
    common = [wanted for line in lines if (wanted := line.partition("#")[0].strip())]
    if not SOURCED_ROS:
        return [*common, OPENCV, *(ROS_REQUIRES if ROS_WHEELS else [])]
    # ROS, OpenCV and cv_bridge break under the next major numpy, and pip's OpenCV must not shadow the system's.
    numpy = f"numpy=={version_in(SYSTEM_PYTHON, 'numpy').partition('.')[0]}.*"
    return [*common, numpy, *([] if version_in(sys.executable, "cv2") else [OPENCV])]


def version_in(python: str | Path, module: str) -> str:
    """Empty if it is absent. -E looks past pip's build isolation."""
    command = [python, "-E", "-c", f"import {module}; print({module}.__version__)"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def build_environment() -> tuple[str | Path, dict[str, str]]:
    """The Python that has ROS's generators, and the variables that find them."""
    if ROS_WHEELS:
        prefix = str(Path(find_spec("ament_package").origin).parents[4])
        return sys.executable, {"AMENT_PREFIX_PATH": prefix, "CMAKE_PREFIX_PATH": prefix, "CMAKE_GENERATOR": "Ninja"}
    # pip has replaced the PYTHONPATH that sourcing set.
    prefixes = map(Path, os.environ["AMENT_PREFIX_PATH"].split(os.pathsep))
    patterns = ("lib*/python3*/*-packages", "local/lib/python3*/*-packages")
    folders = [str(folder) for prefix in prefixes for pattern in patterns for folder in prefix.glob(pattern)]
    return SYSTEM_PYTHON, {"PYTHONPATH": os.pathsep.join(folders), "CMAKE_PREFIX_PATH": os.environ["AMENT_PREFIX_PATH"]}


class BuildMessages(build_ext):
    """Installs the ament package into a scratch prefix, and takes the wheel's contents from there."""

    def run(self) -> None:
        build, prefix = Path(self.build_temp, "cmake"), Path(self.build_temp, "prefix").absolute()
        shutil.rmtree(self.build_temp, ignore_errors=True)  # CMake's cache names pip's last build environment
        python, variables = build_environment()
        options = [
            "-DBUILD_TESTING=OFF",
            f"-DCMAKE_INSTALL_PREFIX={prefix}",
            "-DCMAKE_INSTALL_RPATH=$ORIGIN;$ORIGIN/../../..",
            "-DOBR_PYTHON=/usr/bin/env python3",
            f"-DPython3_EXECUTABLE={python}",
        ]
        subprocess.run(["cmake", "-S", ".", "-B", build, "-Wno-dev", *options], env=os.environ | variables, check=True)
        subprocess.run(["cmake", "--build", build, "--target", "install"], env=os.environ | variables, check=True)

        generated = next(prefix.glob("**/*-packages/obr_ros"))
        if SOURCED_ROS:
            with (generated / "msg" / "__init__.py").open("a") as messages:
                messages.write(PRELOAD)
        package = Path(self.build_lib, "obr_ros")
        shutil.rmtree(package)  # it may hold modules of an earlier build
        shutil.copytree(generated, package, ignore=shutil.ignore_patterns("__pycache__", "*.c"))
        patterns = ("include/**/*", "lib/*.so", "lib/obr_ros/*", "share/**/*")
        files = [path for pattern in patterns for path in prefix.glob(pattern) if path.is_file()]
        self.distribution.data_files = [(str(path.parent.relative_to(prefix)), [str(path)]) for path in files]


setup(
    setup_requires=ROS_BUILD_REQUIRES if ROS_WHEELS else [],
    install_requires=requirements(),
    ext_modules=[Extension("obr_ros.msg", [])] if ROS_WHEELS or SOURCED_ROS else [],
    cmdclass={"build_ext": BuildMessages},
    data_files=[
        ("share/obr_ros", ["package.xml"]),
        *((f"share/obr_ros/{name}", [str(path) for path in Path(name).glob("*.*")]) for name in ("config", "msg")),
    ],
)
