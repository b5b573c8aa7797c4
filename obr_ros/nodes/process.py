"""Running nodes in a process, and stopping them cleanly."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import rclpy
from rclpy.signals import SignalHandlerOptions

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.io.memory import keep_frame_memory, release_free_memory
from obr_ros.nodes.base import ObrNode
from obr_ros.nodes.transport import choose_profile
from obr_ros.nodes.watchdog import watch

try:
    from rclpy.experimental import EventsExecutor as Executor  # a message costs it half as much
except ImportError:  # Humble
    from rclpy.executors import SingleThreadedExecutor as Executor

DRAIN_S = 0.15
UPSTREAM = ("camera", "player", "features", "classifier", "alerts")  # the nodes that others listen to
IMAGE_PUBLISHERS = ("camera", "player", "overlay")


class Process:
    def __init__(self) -> None:
        self.interrupted = False
        self._nodes: list[Any] = []
        self._executor = Executor()
        # A handler of our own, since `ros2 launch` delivers Ctrl-C twice and alerts must be ended in between.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: setattr(self, "interrupted", True))

    def start(self, name: str, settings: Settings | None = None) -> Any:
        """Start the node of that name. Only its own module is imported, which keeps each process small."""
        node = getattr(import_module(f"obr_ros.nodes.{name}"), f"{name.title()}Node")(settings)
        release_free_memory()  # what loading the models left behind
        return self.add(node)

    def add(self, node: Any) -> Any:
        self._nodes.append(node)
        self._executor.add_node(node)
        return node

    def spin(self, until: Callable[[], bool] = lambda: False) -> None:
        while not self.interrupted and not until():
            self._executor.spin_once(timeout_sec=0.1)

    def drain(self, duration_s: float = DRAIN_S) -> None:
        """Let messages that are on their way arrive."""
        deadline_s = time.monotonic() + duration_s
        while (left_s := deadline_s - time.monotonic()) > 0:
            self._executor.spin_once(timeout_sec=left_s)

    def close(self, reason: str) -> None:
        """Upstream first, so that each node takes in the last words of the one before."""
        for node in self._nodes:
            if isinstance(node, ObrNode):
                self.drain(node.LINGER_S)
                node.close(reason)
            self._executor.remove_node(node)
            self.drain(DRAIN_S if node.get_name() in UPSTREAM else 0.0)
        for node in self._nodes:
            if isinstance(node, ObrNode) and node.error:
                raise node.error


@contextmanager
def ros_process(ros_args: list[str], publishes_images: bool = False) -> Iterator[Process]:
    choose_profile(publishes_images)
    keep_frame_memory()
    try:
        rclpy.init(args=ros_args, signal_handler_options=SignalHandlerOptions.NO)
    except RuntimeError as error:
        raise ObrError(f"ROS cannot start: {error}") from None
    try:
        yield Process()
    finally:
        rclpy.try_shutdown()


def run_node(name: str) -> int:
    """One node in a process of its own. The player ends with its bag."""
    try:
        with ros_process(sys.argv, name in IMAGE_PUBLISHERS) as process:
            watch(node := process.start(name))
            process.spin(until=lambda: name == "player" and node.finished.is_set())
            process.close("shutdown")
    except (ObrError, OSError) as error:
        print(f"{name}: {error}", file=sys.stderr)
        return 2
    return 0
