"""The nodes as separate processes."""

import itertools
import signal
import time

import cv2
import pytest
from helpers.stories import ROAD
from helpers.videos import NAP, raised, watch
from rcl_interfaces.srv import DescribeParameters, GetParameters, ListParameters
from rclpy.qos import qos_profile_sensor_data
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import CompressedImage, Image

from obr_ros import msg
from obr_ros.core.meter import STAGES
from obr_ros.core.types import Scores
from obr_ros.io.demo import frames
from obr_ros.io.messages import seconds
from obr_ros.io.video import Video
from obr_ros.msg import Alert, CabinState
from obr_ros.nodes.wire import MESSAGES

BEHIND_A_CAMERA = ("alerts", "classifier", "features")


@pytest.fixture(params=["drawn", "real"])
def sleeper(request, nap_video):
    return nap_video if request.param == "drawn" else request.getfixturevalue("data") / "clips/incluit_video2.mp4"


def test_four_processes_raise_what_analyze_raises(ros, sleeper):
    (offline,) = raised(watch(Video(sleeper)))
    ros.start_graph(BEHIND_A_CAMERA, source=sleeper)
    ros.wait(lambda: ros.states and ros.node.count_publishers("/obr/scores"))
    ros.start_node("camera", source=sleeper)
    (live,) = ros.wait(lambda: ros.raised("eyes_closed"))
    assert ros.video_time_s(live.raised_at) == pytest.approx(offline.raised_s, abs=0.15)
    assert (live.seat, live.severity) == ("driver", Alert.SEVERITY_WARNING)

    state = ros.wait(lambda: next((state for state in ros.states if live.id in [a.id for a in state.active]), None))
    assert (state.status, state.seats[0].behavior) == (CabinState.STATUS_OK, "eyes_closed")
    steps = sorted(
        seconds(b.header.stamp) - seconds(a.header.stamp) for a, b in zip(ros.states, ros.states[1:], strict=False)
    )
    assert steps[len(steps) // 2] == pytest.approx(0.2, abs=0.02)
    report = [each.status[0] for each in ros.diagnostics if each.status[0].name.endswith("alerts")][-1]
    values = {pair.key: float(pair.value) for pair in report.values}
    assert values["fps"] == pytest.approx(20, abs=4)
    assert "dropped_frames" in values
    assert all(values[f"{stage}_p95_ms"] >= values[f"{stage}_median_ms"] >= 0 for stage in STAGES)


def test_an_absent_camera_is_reported_and_ctrl_c_ends_its_alert(ros):
    nodes = ros.start_graph(("alerts", "camera"), source="/dev/video250")
    ros.wait(lambda: ros.raised("not_monitored"))
    assert ros.states[-1].reason == "no frames from /dev/video250"
    assert (
        nodes["camera"].log().count("gives no picture")
        == nodes["camera"].log().count("CSI camera, use topic:/name")
        == 1
    )
    for _ in range(2):
        for process in nodes.values():
            process.send_signal(signal.SIGINT)
        time.sleep(0.05)
    assert [ros.finish(process, 2) for process in nodes.values()] == [0, 0]
    assert (ros.alerts[-1].phase, ros.alerts[-1].end_reason) == (Alert.PHASE_ENDED, "shutdown")
    assert not any("Traceback" in process.log() for process in nodes.values())


def rgb_with_no_stamp(_, image):
    message = Image(height=480, width=640, encoding="rgb8", step=1920)
    message.data.frombytes(image[..., ::-1].tobytes())
    return message


def jpeg(time_s, image):
    message = CompressedImage(header=MESSAGES.header(100 + time_s), format="jpeg")
    message.data.frombytes(b"corrupt" if 0.5 <= time_s < 0.6 else cv2.imencode(".jpg", image)[1].tobytes())
    return message


@pytest.mark.parametrize(
    ("kind", "qos", "encode"), [(Image, qos_profile_sensor_data, rgb_with_no_stamp), (CompressedImage, 5, jpeg)]
)
def test_another_drivers_topic(ros, kind, qos, encode):
    nodes = ros.start_graph(BEHIND_A_CAMERA, source="topic:/cabin/picture")
    ros.wait(lambda: "Waiting for images on /cabin/picture" in nodes["features"].log())
    publisher = ros.node.create_publisher(kind, "/cabin/picture", qos)
    ros.wait(publisher.get_subscription_count)
    for time_s, image in frames(NAP, fps=20):
        publisher.publish(encode(time_s, image))
        ros.spin(0.04)
    assert len(ros.raised("eyes_closed")) == 1
    assert nodes["features"].log().count("is corrupt") == (encode is jpeg)


def test_a_paused_simulated_clock_is_no_fault(ros):
    ros.start_node("alerts", use_sim_time=True)
    clock = ros.node.create_publisher(Clock, "/clock", 10)
    ros.wait(lambda: ros.states and clock.get_subscription_count())
    for _ in range(10):
        clock.publish(Clock(clock=MESSAGES.time(50.0)))
        ros.spin(0.1)
    assert {state.status for state in ros.states} == {CabinState.STATUS_UNKNOWN}
    clock.publish(Clock(clock=MESSAGES.time(52.0)))
    ros.wait_status(CabinState.STATUS_FAULT)


def test_parameters_carry_their_declaration(ros):
    ros.start_node("alerts", "-r", "__ns:=/cab", "--params-file", "config/default.yaml", **{"yawning.hold_s": 2})
    (descriptor,) = ros.call(
        DescribeParameters, "/cab/alerts/describe_parameters", names=["yawning.hold_s"]
    ).descriptors
    assert (descriptor.description[-3:], descriptor.floating_point_range[0].to_value) == ("[s]", 60)
    names = ros.call(ListParameters, "/cab/alerts/list_parameters").result.names  # as `ros2 param dump` asks
    assert "seats.regions" in names
    assert len(ros.call(GetParameters, "/cab/alerts/get_parameters", names=names).values) == len(names)


def test_a_wrong_parameter_stops_a_node(ros):
    node = ros.start_node("alerts", **{"yawning.hold": 2})
    assert ros.finish(node) == 2
    assert "Did you mean 'yawning.hold_s'?" in node.log()


def test_a_recording_that_was_stalled_carries_on_with_fresh_stamps(ros):
    images = ros.hear(Image, "obr/image", qos_profile_sensor_data)
    run = ros.obr("run", "demo", "--set", "camera.fps=5")
    ros.wait(lambda: images)
    run.send_signal(signal.SIGSTOP)
    ros.spin(1.5)
    resumed_s, heard = time.time(), len(images)
    run.send_signal(signal.SIGCONT)
    ros.wait(lambda: len(images) > heard + 1)
    assert seconds(images[-1].header.stamp) >= resumed_s


def test_stamps_in_the_wrong_unit_are_a_fault(ros):
    ros.start_node("alerts")
    publisher, count = ros.node.create_publisher(msg.Scores, "obr/scores", 10), itertools.count(1)
    ros.node.create_timer(0.05, lambda: publisher.publish(MESSAGES.scores(Scores(next(count) / 30_000, **ROAD))))
    state = ros.wait(lambda: next((state for state in ros.states if "hardly advance" in state.reason), None))
    assert state.status == CabinState.STATUS_FAULT
