"""Subscribes to the source's images, raw or compressed."""

import time
from collections.abc import Callable
from typing import Any

from obr_ros.io import messages
from obr_ros.nodes.any_type import AnyTypeSubscription
from obr_ros.nodes.base import ObrNode
from obr_ros.nodes.listeners import SETTLE_S, listeners, listening

RECORDER_WAIT_S = 3.0


class ImageInput(AnyTypeSubscription):
    def __init__(self, node: ObrNode, callback: Callable[[Any], None]) -> None:
        source = node.settings.source
        name = source.removeprefix("topic:") if source.startswith("topic:") else messages.IMAGE
        super().__init__(node, name, messages.IMAGE_TYPES, callback)
        # A replay is exact only if the recorder and the classifier start on one frame. But alerts come first.
        self._awaited = listeners(node.settings) if node.settings.record.folder else []
        self._start_s = time.monotonic() + RECORDER_WAIT_S * bool(self._awaited)

    def _look(self) -> None:
        if self._awaited and listening(self._node, self._awaited):
            self._awaited, self._start_s = [], time.monotonic() + SETTLE_S
        if time.monotonic() >= self._start_s:
            super()._look()
