"""The vehicle's speed and the calibration services, on real DDS."""

import math
import signal

import pytest
from geometry_msgs.msg import Twist, TwistStamped, TwistWithCovariance, Vector3
from helpers import bags
from helpers.videos import rows, write_video
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from rosbags import rosbag2
from sensor_msgs.msg import Image
from std_msgs.msg import Float32
from std_srvs.srv import Trigger

from obr_ros.cli import main
from obr_ros.io.bag import cdr
from obr_ros.io.demo import Act, Story, frames
from obr_ros.msg import Alert
from obr_ros.nodes.wire import image_message

REVERSING = Twist(linear=Vector3(x=-2.5))


@pytest.mark.parametrize(
    "message",
    [Float32(data=2.5), TwistStamped(twist=REVERSING), Odometry(twist=TwistWithCovariance(twist=REVERSING))],
    ids=lambda message: type(message).__name__,
)
def test_a_speed_is_heard_and_goes_stale(ros, message):
    publisher = ros.node.create_publisher(type(message), "/speed", 1)
    timer = ros.node.create_timer(0.05, lambda: publisher.publish(message))
    ros.obr("run", "demo", "--set", "speed.topic=/speed", "--set", "speed.timeout_s=0.3")
    ros.wait(lambda: ros.scores and ros.scores[-1].speed_mps == 2.5)
    timer.cancel()
    ros.wait(lambda: math.isnan(ros.scores[-1].speed_mps), 2)


def test_a_bag_with_speed_changes_and_a_reset_replays_to_the_same_alerts(ros, tmp_path):
    story = Story(24, [Act("look_left", 3.5, 11.5), Act("look_right", 17, 24)])
    video, file = write_video(tmp_path / "drive.mp4", frames(story, fps=10)), tmp_path / "calibration.json"
    settings = "--set", "speed.topic=/speed", "--set", f"calibration.file={file}", "--set", "unresponsive.enabled=no"
    run = ros.obr("run", video, "--record", tmp_path / "bags", *settings)

    def now_s():
        return ros.video_time_s(ros.scores[-1].header.stamp) if ros.scores else 0

    speed = ros.node.create_publisher(Float32, "/speed", 1)
    ros.node.create_timer(0.05, lambda: speed.publish(Float32(data=0.0 if 7.5 < now_s() < 12 else 14.0)))
    ros.wait(lambda: now_s() > 1)
    assert "Nobody is learned" in ros.call(Trigger, "obr/save_calibration").message
    ros.wait(lambda: now_s() > 21)
    assert ros.call(Trigger, "obr/reset_calibration").success
    assert ros.finish(run) == 0

    # After the reset, wherever the driver faces is the road: only a replay that knows of it ends the second alert.
    live = [alert for alert in ros.alerts if alert.phase == Alert.PHASE_ENDED]
    assert [(alert.behavior, alert.end_reason) for alert in live] == [("look_left", "muted"), ("look_right", "cleared")]
    assert main(["analyze", str(tmp_path / "bags"), "--out", str(tmp_path / "out")]) == 0
    replayed = rows(next((tmp_path / "out").glob("**/alerts.csv")))
    assert [[row[name] for name in ("onset_s", "raised_s", "ended_s")] for row in replayed] == [
        [f"{ros.video_time_s(stamp):.3f}" for stamp in (alert.onset, alert.raised_at, alert.ended_at)] for alert in live
    ]


def test_the_calibration_is_saved_and_loaded_by_the_nodes(ros, tmp_path):
    file = tmp_path / "calibration.json"
    file.write_text('{"format_version": 1, "seats": {"driver": {"head_yaw_deg": 0, "head_pitch_deg": 3}}}')
    run = ros.obr("run", "demo", "--set", f"calibration.file={file}")
    ros.wait(lambda: len(ros.scores) > 45)
    assert ros.scores[0].seats[0].calibration == 1
    assert ros.call(Trigger, "obr/save_calibration").success
    assert "head_yaw_deg" in file.read_text()
    run.send_signal(signal.SIGINT)
    assert ros.finish(run, 3) == 0


def test_check_reads_a_topic_and_passes_over_its_corrupt_frames(ros, tmp_path):
    def publish():
        time_s, image = next(film)
        message = image_message(image, 100 + time_s)
        message.height += round(time_s * 10) % 3 == 0
        publisher.publish(message)

    film, publisher = frames(Story(90), fps=10), ros.node.create_publisher(Image, "/obr/image", 1)
    ros.node.create_timer(0.1, publish)
    check = ros.obr("check", "topic:/obr/image", "--seconds", "3", "--out", tmp_path / "c.jpg")
    assert ros.finish(check) == 0
    assert "The driver is in view" in check.log()
    assert check.log().count("does not fill") <= 1


def test_a_bags_speed_is_played_on_our_own_topic_and_never_the_vehicles(ros, tmp_path):
    store = cdr.typestore()
    with rosbag2.Writer(tmp_path / "drive", version=8) as bag:
        images = bag.add_connection("/image", cdr.COMPRESSED_IMAGE, typestore=store)
        speeds = bag.add_connection("/speed", "std_msgs/msg/Float32", typestore=store)
        for time_s, image in frames(Story(1.5), fps=10):
            bag.write(speeds, round(time_s * 1e9), cdr.serialize(store.types[speeds.msgtype](9.0)))
            bag.write(images, round(time_s * 1e9), cdr.serialize(bags.image_message(store, 5 + time_s, image, True)))
    vehicles = ros.hear(Float32, "/speed", qos_profile_sensor_data)
    assert ros.finish(ros.obr("run", tmp_path / "drive", "--set", "speed.topic=/speed")) == 0
    assert (ros.scores[-1].speed_mps, vehicles) == (9.0, [])
