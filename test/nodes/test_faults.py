"""Faults in the running graph. With -s, the times of docs/faults.md are printed."""

import resource
import signal
import time
from contextlib import closing

import pytest
from diagnostic_msgs.msg import DiagnosticStatus
from helpers.rig import PATIENCE_S, Rig
from helpers.ros import NODES
from sensor_msgs.msg import Image

from obr_ros.io.messages import seconds
from obr_ros.io.recording import open_recording
from obr_ros.msg import Alert, CabinState

PROMISE_S = 1.0
FAULT_S = 1.2


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with closing(Rig(tmp_path_factory.mktemp("rig"))) as rig:
        rig.wait_well()
        yield rig


@pytest.fixture
def rig(running):
    running.alerts.clear()
    yield running
    cure(running)
    running.wait_well()


def cure(rig):
    rig.camera()
    for name in rig.nodes:
        rig.revive(name)


def suffer(rig, fault, inject, reason=""):
    """The promise: from a second after the fault until its cure, no state is both OK and valid."""
    start_s, heard = time.time(), len(rig.states)
    inject()
    rig.wait(lambda: time.time() > start_s + FAULT_S and "monitoring=ok" not in rig.told())
    rig.wait(lambda: not reason or any(reason in state.reason for state in rig.states[heard:]), PATIENCE_S)
    cured_s = time.time()
    cure(rig)
    well_s = rig.wait_well()
    noticed_s = max((to_s for _, to_s in rig.trusted(start_s, cured_s)), default=start_s) - start_s
    print(f"\n{fault}: trusted for {noticed_s:.2f} s more; well again {well_s - cured_s:.2f} s after the cure")
    assert noticed_s < PROMISE_S
    assert {alert.kind for alert in rig.alerts} <= {"not_monitored"}


@pytest.mark.parametrize("name", NODES)
@pytest.mark.parametrize("fault", ["freeze", "kill"])
def test_a_node_that_stops(rig, fault, name):
    suffer(rig, f"{fault} {name}", lambda: getattr(rig, fault)(name), "" if name == "alerts" else "no frames")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("unplugged", "no frames from /dev/video250"),
        ("hung", "no frames"),
        ("frozen", "frozen"),
        ("cycling", "frozen"),
        ("black", "blank"),
        ("corrupt", "does not fill"),
        ("scrambled", "driver"),
        ("stuck stamps", "no frames"),
        ("two clocks", "stamps jump"),
    ],
)
def test_a_camera_that_fails(rig, fault, reason):
    suffer(rig, fault, lambda: rig.camera(fault=fault), reason)


def test_unusable_frames_are_counted_and_logged_once(rig):
    rig.camera(fault="corrupt")
    rig.wait(lambda: (report := rig.report("alerts")) and "does not fill" in report.message)
    assert int({pair.key: pair.value for pair in rig.report("alerts").values}["unusable_frames"]) > 0
    assert rig.nodes["features"].log().count("does not fill") == 1


def test_a_slow_consumer_gets_the_newest_frame(rig):
    rig.freeze("features")
    frozen_s = time.time()
    rig.spin(1.2)
    rig.revive("features")
    rig.wait_well()
    stale = [each for each in rig.scores[-100:] if 0.2 < seconds(each.header.stamp) - frozen_s < 1]
    assert len(stale) <= 2  # of eight


def test_frames_that_come_late(rig):
    suffer(rig, "late frames", lambda: rig.camera(clock_s=-2), "after their stamps")


@pytest.mark.parametrize("starved", [["features"], NODES], ids=["features", "all"])
def test_a_starved_processor(rig, starved):
    def starve():
        for _ in range(3):
            for act, duration_s in (rig.freeze, 0.65), (rig.revive, 0.15):
                for name in starved:
                    act(name)
                rig.spin(duration_s)
        for name in starved:
            rig.freeze(name)

    suffer(rig, f"starve {len(starved)}", starve)


@pytest.mark.parametrize("step_s", [3600, -3600])
def test_a_step_of_the_clock_is_no_sleep_and_hides_none(rig, step_s):
    start_s = time.time()
    rig.camera(clock_s=step_s)
    rig.wait(lambda: abs(seconds(rig.scores[-1].header.stamp) - time.time() - step_s) < 60)
    print(f"\nstep of {step_s} s: well again after {rig.wait_well() - start_s:.2f} s")
    assert not rig.raised("eyes_closed")
    rig.camera(clock_s=step_s, scene="asleep")
    (alert,) = rig.wait(lambda: rig.raised("eyes_closed"), PATIENCE_S)
    assert seconds(alert.raised_at) - seconds(alert.onset) > 0.8
    if step_s > 0:  # the cure is then a loop
        rig.camera(scene="asleep")
        rig.wait(lambda: (alert.id, "time_jumped_back") in [(each.id, each.end_reason) for each in rig.alerts])


def test_a_warning_outlives_the_node_that_raised_it_but_not_its_cause(rig):
    rig.fall_asleep()
    late = rig.hear(CabinState, "obr/state")
    assert "eyes_closed" in [alert.kind for alert in rig.wait(lambda: late)[0].active]
    rig.kill("alerts")
    rig.wait(lambda: rig.told().startswith("monitoring=fault warnings={'"))
    assert "eyes_closed" in rig.told()
    rig.revive("alerts")
    rig.wait(lambda: len({alert.id for alert in rig.raised("eyes_closed")}) >= 2, PATIENCE_S)


def newest_bag(rig):
    return list(open_recording(max(rig.bags.iterdir())).features())


def test_a_full_disk_stops_no_alert_and_recording_resumes(rig):
    """A limit on the size of the recorder's files stands in for the disk."""
    pid, unlimited = rig.nodes["recorder"].pid, resource.RLIM_INFINITY
    bags, full_s = set(rig.bags.iterdir()), seconds(rig.scores[-1].header.stamp)
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, unlimited))
    rig.fall_asleep()
    rig.wait(lambda: "Alerts go on" in rig.report("recorder").message)
    assert rig.report("recorder").level == DiagnosticStatus.ERROR
    assert full_s - list(open_recording(max(bags)).features())[-1].time_s < 2
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
    cured_s = time.time()
    rig.wait(lambda: rig.report("recorder").level == DiagnosticStatus.OK)
    print(f"\nfull disk: recording again {newest_bag(rig)[0].time_s - cured_s:.2f} s after the cure")
    assert len(set(rig.bags.iterdir()) - bags) == 1


def test_a_recorder_and_an_overlay_that_freeze_or_die_stop_no_alert(rig):
    overlays = rig.hear(Image, "obr/overlay")
    rig.wait(lambda: overlays)
    stopped_s = seconds(rig.scores[-1].header.stamp)
    for stop in rig.freeze, rig.kill:
        stop("recorder"), stop("overlay")
        rig.fall_asleep()
        rig.camera()
        rig.wait(lambda: "eyes_closed" not in rig.told())
    lost_s = stopped_s - newest_bag(rig)[-1].time_s
    print(f"\nkilled recorder: lost {lost_s:.2f} s")
    assert lost_s < 2
    del rig.nodes["recorder"], rig.nodes["overlay"]


def test_after_all_that_ctrl_c_leaves_no_alert_open(running):
    running.alerts.clear()
    running.fall_asleep()
    for process in running.nodes.values():
        process.send_signal(signal.SIGINT)
    running.wait(lambda: running.told() == "monitoring=fault warnings={}")
    running.wait(lambda: running.alerts and running.alerts[-1].phase == Alert.PHASE_ENDED and not running.left_open())
    logs = [process.log() for process in running.processes if process is not running.subscriber]
    assert not any("Traceback" in log for log in logs)
    assert max(log.count("\n") for log in logs) < 10
