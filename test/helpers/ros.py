"""Real processes on real DDS, and a subscriber of our own to hear them."""

import itertools
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from obr_ros.io.messages import seconds
from obr_ros.msg import Alert, CabinState, Scores
from obr_ros.nodes.transport import VARIABLES, profile_variable

ROOT = Path(__file__).parents[2]
NODES = ("alerts", "classifier", "features", "camera")
DOMAINS = (30 + (os.getpid() + step) % 70 for step in itertools.count())
os.environ[profile_variable()] = str(ROOT / "config/fastdds_localhost.xml")  # for the tests' own images


def claim_domain(claim):
    """One that no other worker or test run holds. It is ours until the socket closes."""
    while True:
        with suppress(OSError):
            claim.bind(f"\0obr_ros_test_domain_{(domain := next(DOMAINS))}")
            return domain


class Ros:
    """A domain of its own."""

    def __init__(self, folder):
        self._claim = socket.socket(socket.AF_UNIX)
        self.domain, self.folder, self.processes = claim_domain(self._claim), folder, []
        self.context = rclpy.Context()
        rclpy.init(context=self.context, domain_id=self.domain, signal_handler_options=SignalHandlerOptions.NO)
        self.node = rclpy.create_node("listener", context=self.context)
        self.executor = SingleThreadedExecutor(context=self.context)
        self.executor.add_node(self.node)
        self.alerts, self.states = self.hear(Alert, "obr/alerts"), self.hear(CabinState, "obr/state")
        self.scores, self.diagnostics = self.hear(Scores, "obr/scores"), self.hear(DiagnosticArray, "/diagnostics")

    def hear(self, kind, topic, qos=500):
        heard = []
        self.node.create_subscription(kind, topic, heard.append, qos)
        return heard

    def call(self, kind, service, **fields):
        client = self.node.create_client(kind, service)
        self.wait(client.service_is_ready)
        return self.wait(client.call_async(kind.Request(**fields)).result)

    def start(self, *command):
        log = self.folder / f"{len(self.processes)}.log"
        env = os.environ | {"ROS_DOMAIN_ID": str(self.domain), "ROS_LOG_DIR": str(self.folder)}
        env = {name: value for name, value in env.items() if name not in VARIABLES}  # the nodes choose their own
        with log.open("w") as output:
            process = subprocess.Popen(command, env=env, stdout=output, stderr=output, start_new_session=True)
        process.log = log.read_text
        self.processes.append(process)
        return process

    def obr(self, *args):
        return self.start(sys.executable, ROOT / "scripts" / "obr", *args)

    def start_node(self, name, *ros_args, **parameters):
        script = self.folder / name
        if not script.exists():
            script.symlink_to(ROOT / "scripts" / "node")
        pairs = [arg for key, value in parameters.items() for arg in ("-p", f"{key}:={value}")]
        return self.start(sys.executable, script, "--ros-args", *ros_args, *pairs)

    def start_graph(self, names=NODES, **parameters):
        return {name: self.start_node(name, **parameters) for name in names}

    def wait(self, condition, timeout_s=30):
        deadline_s = time.monotonic() + timeout_s
        while not (result := condition()):
            assert time.monotonic() < deadline_s, "".join(process.log() for process in self.processes)
            self.executor.spin_once(timeout_sec=0.01)
        return result

    def spin(self, duration_s):
        deadline_s = time.monotonic() + duration_s
        self.wait(lambda: time.monotonic() > deadline_s, duration_s + 5)

    def finish(self, process, timeout_s=60):
        self.wait(lambda: process.poll() is not None, timeout_s)
        self.spin(0.1)
        return process.returncode

    def wait_status(self, status):
        seen = len(self.states)
        return self.wait(lambda: next((state for state in self.states[seen:] if state.status == status), None))

    def raised(self, kind):
        return [alert for alert in self.alerts if (alert.kind, alert.phase) == (kind, Alert.PHASE_RAISED)]

    def left_open(self):
        last = {alert.id: alert for alert in self.alerts}
        return [alert.kind for alert in last.values() if alert.phase != Alert.PHASE_ENDED]

    def video_time_s(self, stamp):
        return seconds(stamp) - seconds(self.scores[0].header.stamp)

    def close(self):
        for number in (signal.SIGINT, signal.SIGKILL):
            for process in self.processes:
                if process.poll() is None:
                    os.killpg(process.pid, number)
            deadline_s = time.monotonic() + 3
            while time.monotonic() < deadline_s and any(process.poll() is None for process in self.processes):
                time.sleep(0.02)
        self.executor.shutdown()
        self.node.destroy_node()
        self.context.shutdown()
        self._claim.close()
