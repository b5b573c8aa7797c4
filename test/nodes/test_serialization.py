"""What differs between rclpy and plain Python."""

import numpy as np
from rclpy.serialization import deserialize_message, serialize_message

from obr_ros import Monitor
from obr_ros.io.codec import decode
from obr_ros.io.demo import frames
from obr_ros.nodes.wire import MESSAGES, image_message


def sent(message):
    return deserialize_message(serialize_message(message), type(message))


def test_numpy_scalars_from_the_caller_reach_no_message():
    _, image = next(frames())
    result = Monitor().process(image, np.float32(1.5), np.float32(10))
    assert sent(MESSAGES.features(result.features)).speed_mps == sent(MESSAGES.scores(result.scores)).speed_mps == 10
    assert sent(MESSAGES.state(result.state, 1.5)).seats[0].occupied
    assert np.array_equal(decode(sent(image_message(image, 1.5))), image)


def test_an_alert_after_the_last_stamp_that_ros_can_hold_is_still_sent():
    assert sent(MESSAGES.header(2**31 + 0.5)).stamp.sec == 2**31 - 1
