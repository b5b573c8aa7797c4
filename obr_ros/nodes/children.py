"""A plan's nodes as child processes, for `obr bench`."""

import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import psutil

from obr_ros.io.params import write_params
from obr_ros.io.source import parse_source
from obr_ros.nodes.plan import Plan

# With our own search path: a bare -m would import from the current folder.
NODE = "import sys; sys.path[:] = {path!r}; from obr_ros.nodes.process import run_node; sys.exit(run_node({name!r}))"
STOP_S = 5.0

Nodes = dict[str, psutil.Popen]


@contextmanager
def children(plan: Plan, changes: Mapping[str, object], namespace: str, env: Mapping[str, str]) -> Iterator[Nodes]:
    """All that they publish stays in the namespace, and they leave no bag."""
    nodes: Nodes = {}
    with tempfile.TemporaryDirectory() as folder:
        settings, parameters = plan.settings, {**plan.ros_parameters, **changes}
        if settings.record.folder:  # its cost counts, but its bag is of no use
            parameters["record.folder"] = folder
        if (source := parse_source(settings.source)).kind == "topic":  # it lies outside the namespace
            parameters["source"] = f"topic:/{source.name.lstrip('/')}"
        (file := Path(folder, "params.yaml")).write_text(write_params(parameters))
        remaps = ["-r", f"__ns:={namespace}", "-r", "/diagnostics:=diagnostics"]
        ros_args = ["--ros-args", "--params-file", str(file), *remaps, "--log-level", "warn"]
        try:
            for name in plan.nodes:
                command = [sys.executable, "-c", NODE.format(path=sys.path, name=name), *ros_args]
                nodes[name] = psutil.Popen(command, env=env, stdout=sys.stderr)
            yield nodes
        finally:
            for node in nodes.values():
                if node.poll() is None:
                    node.terminate()
            for node in psutil.wait_procs(nodes.values(), STOP_S)[1]:
                node.kill()
