"""The camera on one host and the rest on another, whose clock is an hour behind. With -s, the times are printed."""

import shutil
import sys
import time
from contextlib import closing

import pytest
from helpers.hosts import two_hosts
from helpers.rig import PATIENCE_S, Camera
from helpers.ros import ROOT, Ros

from obr_ros.io.demo import frames
from obr_ros.io.picture import to_jpeg
from obr_ros.nodes.transport import profile_variable

FPS, WIDTH, CLOCK_S = 10, 640, 3600
WELL = "monitoring=ok warnings={}"


class Vehicle(Ros):
    def __init__(self, folder, cabin, computer):
        super().__init__(folder)
        self.cabin, self.camera = cabin, Camera(folder, FPS, WIDTH)
        self.camera(clock_s=CLOCK_S)
        self.start(*cabin.command(*self.camera.command))
        self.start(*computer.command(sys.executable, ROOT / "scripts/obr", "run", "topic:obr/image/compressed"))
        self.subscriber = self.start(*computer.command(sys.executable, ROOT / "examples/subscriber.py"))

    def wait_told(self, words, event=""):
        start_s = time.monotonic()
        self.wait(lambda: words in self.subscriber.log().rstrip().rpartition("\n")[2], PATIENCE_S)
        print(f"\n{event}: '{words}' after {time.monotonic() - start_s:.1f} s")


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with two_hosts() as hosts, closing(Vehicle(tmp_path_factory.mktemp("hosts"), *hosts)) as vehicle:
        yield vehicle


@pytest.fixture
def vehicle(running):
    running.wait_told(WELL, "before the test")
    return running


def test_sleep_is_told_and_each_frame_crosses_once_as_a_jpeg(vehicle):
    vehicle.spin(2)  # until the twenty announcements with which each process starts are over
    start_s, before = time.monotonic(), vehicle.cabin.sent_bytes()
    vehicle.camera(clock_s=CLOCK_S, scene="asleep")
    vehicle.wait_told("'eyes_closed'", "eyes shut")
    per_frame = (vehicle.cabin.sent_bytes() - before) / (time.monotonic() - start_s) / FPS
    vehicle.camera(clock_s=CLOCK_S)
    print(f"{per_frame:.0f} bytes a frame, of which the picture is", jpeg := len(to_jpeg(next(frames())[1])))
    assert per_frame < 1.5 * jpeg
    assert not vehicle.states  # nothing reaches the machine that runs the tests


def test_a_cut_link_is_a_fault_until_it_is_restored(vehicle):
    vehicle.cabin.run("ip link set cabin down")
    vehicle.wait_told("monitoring=fault", "cut")
    vehicle.wait_told("'not_monitored'", "still cut")
    vehicle.cabin.run("ip link set cabin up")
    vehicle.wait_told(WELL, "restored")


@pytest.mark.skipif(not shutil.which("tc"), reason="tc is not on the PATH")
def test_frames_that_queue_on_a_slow_link_are_not_ok(vehicle):
    half_bits = len(to_jpeg(next(frames())[1])) * 8 * FPS // 2
    vehicle.cabin.run(f"tc qdisc add dev cabin root tbf rate {half_bits}bit burst 4k latency 5s")
    vehicle.wait_told("monitoring=degraded", "slowed to half of what the frames need")
    vehicle.spin(2)
    assert "monitoring=ok" not in vehicle.subscriber.log().splitlines()[-1]
    vehicle.cabin.run("tc qdisc del dev cabin root")
    vehicle.wait_told(WELL, "fast again")


def test_a_lone_host_outlives_a_network_that_came_between_the_starts_of_its_nodes(ros):
    """Without the loopback profile, the camera would go on sending to the address that has gone."""

    def start(*command):
        profile = f"{profile_variable()}={ROOT}/config/fastdds_loopback.xml"
        return ros.start(*host.command(profile, *command))

    with two_hosts() as (host, _):
        host.run("ip address flush dev cabin")
        camera = Camera(ros.folder, FPS, 320)
        start(*camera.command)
        ros.wait(lambda: "_port" in host.run("ls /dev/shm"))
        host.run("ip address add 192.0.2.1/24 dev cabin")
        start(sys.executable, ROOT / "scripts/obr", "run", "topic:obr/image")
        subscriber = start(sys.executable, ROOT / "examples/subscriber.py")
        ros.wait(lambda: WELL in subscriber.log(), PATIENCE_S)
        host.run("ip address flush dev cabin")
        camera(scene="asleep")
        ros.wait(lambda: "monitoring=ok warnings={'eyes_closed'" in subscriber.log(), PATIENCE_S)
