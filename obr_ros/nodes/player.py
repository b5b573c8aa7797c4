"""Publishes a bag's features, or else its images, with their own stamps."""

import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rclpy.parameter import Parameter
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Float32

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import GAP_S, Timeline
from obr_ros.io import messages
from obr_ros.io.bag.recording import BagRecording
from obr_ros.io.source import parse_source
from obr_ros.msg import Scores
from obr_ros.nodes.listeners import wait_for_graph
from obr_ros.nodes.source import SourceNode
from obr_ros.nodes.wire import DATA_QOS, MESSAGES, NEWEST_QOS, message_class

ANSWER_S = 1.0
RATES = (0.1, 1000.0)
IMAGE_FIELDS = ("height", "width", "encoding", "is_bigendian", "step", "format")


class PlayerNode(SourceNode):
    """Each frame waits for the scores of the one before, so none is dropped, however fast the rate."""

    OWN_PARAMETERS = ("rate",)

    def __init__(self, settings: Settings | None = None) -> None:
        super().__init__("player", ("source",), settings)
        self._rate = self.get_parameter_or("rate", Parameter("rate", value=1.0)).value
        if not isinstance(self._rate, int | float) or not RATES[0] <= self._rate <= RATES[1]:
            raise ObrError(f"rate must be from {RATES[0]:g} to {RATES[1]:g}, not {self._rate}.")
        source = parse_source(self.settings.source)
        self._bag = BagRecording(Path(source.name), source.topic)
        topic, qos = (messages.FEATURES, DATA_QOS) if self._bag.holds_features else (messages.IMAGE, NEWEST_QOS)
        self._publisher = self.create_publisher(message_class(self._bag.topic.type), topic, qos)
        self._clock_publisher = self.get_parameter("use_sim_time").value and self.create_publisher(Clock, "/clock", 10)
        self._speed_publisher = None
        if self.settings.speed.topic and not self._bag.holds_features:
            self._speed_publisher = self.create_publisher(Float32, messages.SPEED, NEWEST_QOS)
        self._answered = threading.Event()
        self.create_subscription(Scores, messages.SCORES, lambda _: self._answered.set(), DATA_QOS, raw=True)

    def produce(self) -> None:
        wait_for_graph(self, self._stop, () if self._bag.holds_features else (messages.IMAGE,))
        timeline = Timeline()
        speed = self._speed_publisher and self._bag.speed(self.settings.speed)
        for time_s, message in self._messages():
            if not (tick := timeline.advance(time_s)):
                continue
            if self._speed_publisher and speed:
                self._speed_publisher.publish(Float32(data=speed.at(time_s)))
            # A gap is cut short. Its stamps raise what the watchdog raised when it was recorded.
            if not self.pace(min(GAP_S, (tick.dt_s + tick.gap_s) / self._rate)):
                return
            if self._clock_publisher:
                self._clock_publisher.publish(Clock(clock=MESSAGES.time(time_s)))
            self._answered.clear()
            self._publisher.publish(message)
            self._answered.wait(ANSWER_S)

    def close(self, reason: str) -> None:
        self._stop.set()
        self._answered.set()
        super().close(reason)

    def _messages(self) -> Iterator[tuple[float, Any]]:
        if self._bag.holds_features:
            yield from ((features.time_s, MESSAGES.features(features)) for features in self._bag.features())
            return
        for time_s, image in self._bag.images():
            fields = {name: getattr(image, name) for name in IMAGE_FIELDS if hasattr(image, name)}
            header = MESSAGES.header(time_s or 1e-9)  # zero would mean that it has no stamp
            message = self._publisher.msg_type(header=header, **fields)
            message.data.frombytes(image.data)
            yield time_s, message
