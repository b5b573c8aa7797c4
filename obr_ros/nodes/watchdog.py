"""Ends a node's process when it hangs, so that whatever started it can start it again."""

import faulthandler
import signal

from obr_ros.nodes.base import ObrNode

HUNG_S = 15  # OpenCV gives up on a silent camera after 10


def watch(node: ObrNode) -> None:
    """The kernel's alarm needs no help from a stuck interpreter. Every thread's stack is printed first."""
    faulthandler.register(signal.SIGALRM, chain=True)

    def postpone() -> None:
        if node.progressed():
            signal.alarm(HUNG_S)

    signal.alarm(HUNG_S)
    node.every(1.0, postpone)
