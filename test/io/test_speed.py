import pytest
from helpers.bags import START_S, image_message
from helpers.videos import rows
from rosbags import rosbag2

from obr_ros.cli import main
from obr_ros.io.bag import cdr
from obr_ros.io.demo import Act, Story, frames


def test_an_image_bags_speed_mutes_a_standstill(tmp_path):
    store, report = cdr.typestore(), "autoware_vehicle_msgs/msg/VelocityReport"
    with rosbag2.Writer(tmp_path / "drive", version=8) as bag:
        kinds = {"/image": cdr.COMPRESSED_IMAGE, "/speed": report}
        connections = [bag.add_connection(topic, kind, typestore=store) for topic, kind in kinds.items()]
        for time_s, image in frames(Story(11, [Act("look_left", 3.5, 12)]), fps=10):
            speed = store.types[report](cdr.MESSAGES.header(0), 9.0 * (time_s > 6.95), 0.0, 0.0)
            for connection, message in zip(
                connections, (image_message(store, 5 + time_s, image, True), speed), strict=True
            ):
                bag.write(connection, START_S * 10**9 + round(time_s * 1e9), cdr.serialize(message))
    assert (
        main(["analyze", str(tmp_path / "drive"), "--out", str(tmp_path / "out"), "--set", "speed.topic=/speed"]) == 0
    )
    (row,) = rows(tmp_path / "out" / "drive" / "alerts.csv")
    assert float(row["onset_s"]) == pytest.approx(7, abs=0.11)
