"""A vehicle in small: a process a node, a camera that fails to order, and the reference subscriber."""

import json
import signal
import sys
import time

from helpers.ros import ROOT, Ros
from obr_ros.io.files import written_whole
from obr_ros.io.messages import seconds
from obr_ros.msg import CabinState

OK = CabinState.STATUS_OK
PATIENCE_S = 90


class Camera:
    """The command of faulty_camera.py, and its orders."""

    def __init__(self, folder, fps, width):
        self._control = folder / "camera.json"
        script = ROOT / "test/helpers/faulty_camera.py", self._control, str(fps), str(width)
        self.command = sys.executable, *script, "--ros-args", "-p", "source:=/dev/video250"
        self()

    def __call__(self, **orders):
        with written_whole(self._control) as draft:
            draft.write_text(json.dumps({"since_s": time.time(), **orders}))


class Rig(Ros):
    def __init__(self, folder, fps=10, width=320):
        super().__init__(folder)
        self.bags, self.nodes = folder / "bags", {}
        self.camera = Camera(folder, fps, width)
        for name in ("alerts", "classifier", "features", "camera", "recorder", "overlay"):
            self.revive(name)
        self.subscriber = self.start(sys.executable, ROOT / "examples/subscriber.py")

    def revive(self, name):
        """Whether it was frozen or killed."""
        if name in self.nodes and self.nodes[name].poll() is None:
            self.nodes[name].send_signal(signal.SIGCONT)
        elif name == "camera":
            self.nodes[name] = self.start(*self.camera.command)
        else:
            folder = {"record.folder": self.bags} if name == "recorder" else {}
            self.nodes[name] = self.start_node(name, source="/dev/video250", **folder)

    def kill(self, name):
        self.nodes[name].kill()
        self.nodes[name].wait()

    def freeze(self, name):
        self.nodes[name].send_signal(signal.SIGSTOP)

    def told(self):
        """What the reference subscriber is telling the driver."""
        return self.subscriber.log().rstrip().rpartition("\n")[2]

    def wait_well(self):
        """Returns when the state became OK, with no alert open."""
        since_s = time.time()

        def well():
            fresh = (state for state in self.states[-50:] if seconds(state.header.stamp) > since_s)
            return next((state for state in fresh if state.status == OK and not state.active), None)

        state = self.wait(well, PATIENCE_S)
        self.wait(lambda: self.told() == "monitoring=ok warnings={}", PATIENCE_S)
        return seconds(state.header.stamp)

    def trusted(self, start_s, end_s):
        """The stretches of that time in which the newest state was both OK and valid."""
        stamps = [seconds(state.header.stamp) for state in self.states]
        spans = (
            (max(stamp_s, start_s), min(next_s, stamp_s + seconds(state.valid_for), end_s))
            for state, stamp_s, next_s in zip(self.states, stamps, [*stamps[1:], end_s], strict=True)
            if state.status == OK
        )
        return [(from_s, to_s) for from_s, to_s in spans if from_s < to_s]

    def fall_asleep(self):
        self.camera(scene="asleep")
        self.wait(lambda: "'eyes_closed'" in self.told(), PATIENCE_S)

    def report(self, node):
        """Its latest on /diagnostics."""
        return next((each.status[0] for each in self.diagnostics[::-1] if each.status[0].name.endswith(node)), None)
