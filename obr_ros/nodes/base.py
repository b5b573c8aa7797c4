"""What the nodes share: settings as ROS parameters, steady timers and diagnostics."""

from collections.abc import Callable, Mapping
from typing import Any

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from rclpy.clock import Clock, ClockType
from rclpy.node import Node

from obr_ros.core.declare import walk
from obr_ros.core.settings import Settings
from obr_ros.io.params import load_settings
from obr_ros.nodes.parameters import describe, ros_value
from obr_ros.nodes.wire import MESSAGES


class ObrNode(Node):
    """Checks every parameter that it is given, so that one file serves all nodes, and declares those it uses."""

    OWN_PARAMETERS: tuple[str, ...] = ()  # those that are not settings
    LINGER_S = 0.0  # how long it goes on listening once it is told to stop

    def __init__(self, name: str, sections: tuple[str, ...], settings: Settings | None) -> None:
        super().__init__(name, automatically_declare_parameters_from_overrides=True)
        self.error: Exception | None = None  # raised once every node is closed
        others = ("use_sim_time", "start_type_description_service", *self.OWN_PARAMETERS)
        given = {
            key: parameter.value
            for key, parameter in self.get_parameters_by_prefix("").items()
            if key not in others and not key.startswith("qos_overrides.")
        }
        self.settings = load_settings(changes=given, base=settings)
        for key in given:
            self.undeclare_parameter(key)
        for key, value, spec in walk(self.settings):
            if key.partition(".")[0] in sections:
                self.declare_parameter(key, ros_value(value), describe(value, spec), ignore_override=True)
        self._steady = Clock(clock_type=ClockType.STEADY_TIME)
        self._diagnostics: Any = None

    def now_s(self) -> float:
        return self.get_clock().now().nanoseconds / 1e9

    def every(self, period_s: float, callback: Callable[[], None]) -> Any:
        """A timer that neither a paused bag nor a step of the wall clock can stop."""
        return self.create_timer(period_s, callback, clock=self._steady)

    def diagnose(self, level: bytes, message: str, values: Mapping[str, object]) -> None:
        self._diagnostics = self._diagnostics or self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        status = DiagnosticStatus(
            level=level,
            name=f"obr_ros: {self.get_fully_qualified_name()}",
            message=message,
            hardware_id=self.settings.source,
            values=[KeyValue(key=key, value=str(value)) for key, value in values.items()],
        )
        self._diagnostics.publish(DiagnosticArray(header=MESSAGES.header(self.now_s()), status=[status]))

    def progressed(self) -> bool:
        """Whether any thread of its own has moved on since the last call."""
        return True

    def close(self, reason: str) -> None:
        """Called before shutdown, while publishing still works."""
