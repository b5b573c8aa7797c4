"""Whether the other nodes listen yet. Topics are volatile, so what is published sooner is lost to them."""

import threading
import time
from collections.abc import Collection, Iterable

from obr_ros.core.settings import Settings
from obr_ros.io import messages
from obr_ros.nodes.base import ObrNode

GRAPH_WAIT_S = 10.0
SETTLE_S = 0.2  # the other nodes may learn of each other a little later than we do

Listener = tuple[str, str]  # a node's name, and a topic


def listeners(settings: Settings) -> list[Listener]:
    """Those that must not miss the first features."""
    recorder = [("recorder", messages.FEATURES)] * bool(settings.record.folder)
    return [("classifier", messages.FEATURES), ("alerts", messages.SCORES), *recorder]


def listening(node: ObrNode, wanted: Iterable[Listener]) -> bool:
    return all(
        name in {info.node_name for info in node.get_subscriptions_info_by_topic(node.resolve_topic_name(topic))}
        for name, topic in wanted
    )


def wait_for_graph(node: ObrNode, stop: threading.Event, images: Collection[str]) -> None:
    """A recording's first frames come only once. The features node may take any one of the image topics."""
    deadline_s = time.monotonic() + GRAPH_WAIT_S
    while time.monotonic() < deadline_s and not stop.wait(0.05):
        seen = not images or any(listening(node, [("features", topic)]) for topic in images)
        if seen and listening(node, listeners(node.settings)):
            stop.wait(SETTLE_S)
            return
