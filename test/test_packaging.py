"""What the package says that it needs, against what it uses."""

import ast
import platform
import re
import runpy
import sys
from importlib.metadata import packages_distributions
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import setuptools
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PACKAGE = ElementTree.parse(ROOT / "package.xml").getroot()


def sources(*folders):
    return [path for folder in folders for path in (ROOT / folder).rglob("*.py")]


def imports(*folders):
    """The top-level modules, bar Python's own."""
    nodes = [node for path in sources(*folders) for node in ast.walk(ast.parse(path.read_bytes()))]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names


@pytest.fixture
def built(monkeypatch):
    """The requirements, and whether there are messages, of a wheel that is built on such a machine."""

    def build(distro="", machine="x86_64"):
        given = {}
        monkeypatch.setenv("ROS_DISTRO", distro)
        monkeypatch.setattr(platform, "machine", lambda: machine)
        monkeypatch.setattr(setuptools, "setup", lambda **arguments: given.update(arguments))
        runpy.run_path(str(ROOT / "setup.py"))
        wanted = {each.name: each.specifier for each in map(Requirement, given["install_requires"])}
        return wanted, bool(given["ext_modules"])

    return build


def test_rosdep_and_the_requirements_supply_every_import(built):
    keys = {each.text for each in PACKAGE if each.tag in ("depend", "exec_depend")}
    wanted, _ = built(machine="aarch64")
    providers = packages_distributions()
    for module in imports("obr_ros", "launch") - keys - {"obr_ros", "cv2"}:
        assert wanted.keys() & map(canonicalize_name, providers.get(module, [])), module
    named = re.findall(
        r"\b(?!autoware)(\w+_msgs)/msg/", "".join(path.read_text("utf-8") for path in sources("obr_ros"))
    )
    assert {"python3-opencv", *named} <= keys  # a type that is named as text; Autoware's users have its own


def test_the_launch_files_need_only_what_the_system_python_has():
    assert imports("launch") <= {"ament_index_python", "launch", "launch_ros"}


def test_colcon_test_names_files_that_exist():
    names = re.search(r"foreach\(test (.*?)\)", (ROOT / "CMakeLists.txt").read_text(), re.S)[1].split()
    assert [name for name in names if not (ROOT / "test" / f"{name}.py").is_file()] == []


def test_where_ros_has_no_wheels_there_are_no_nodes(built):
    wanted, messages = built(machine="aarch64")
    assert not messages
    assert "opencv-python-headless" in wanted
    assert not any(name.startswith("ros-") for name in wanted)


def test_a_sourced_ros_keeps_its_own_numpy_opencv_and_rclpy(built, monkeypatch):
    monkeypatch.setattr(Path, "resolve", lambda path: path)  # this environment stands for the system
    wanted, messages = built(distro="jazzy")
    major = int(np.__version__[0])
    assert messages
    assert [f"{number}.99" in wanted["numpy"] for number in (major, major + 1)] == [True, False]
    assert not any(name.startswith(("opencv", "ros-")) for name in wanted)


def test_pip_is_never_sent_to_an_index_for_a_package_of_ours():
    for name in ("requirements.txt", "requirements-dev.txt"):
        assert not re.search(r"^obr[-_.]", (ROOT / name).read_text(), re.M | re.I)
    lists = re.findall(r"^(?:requires|dependencies|suggest) = \[.*?\]$", training_project(), re.M | re.S)
    assert len(lists) == 3
    assert not re.search(r"obr[-_.]", "".join(lists), re.I)


def test_the_three_manifests_have_one_version():
    projects = (ROOT / "pyproject.toml").read_text() + training_project()
    assert re.findall(r'^version = "(.*)"', projects, re.M) == [PACKAGE.findtext("version")] * 2


def test_the_code_suits_humble_to_lyrical():
    for path in sources("obr_ros", "launch", "examples"):
        ast.parse(text := path.read_text("utf-8"), feature_version=(3, 10))
        assert not re.search(r"\.warn\(|rclpy\.shutdown\(|with rclpy\.init", text), path


def training_project():
    return (ROOT / "training" / "pyproject.toml").read_text()
