import pytest


@pytest.fixture
def ros(tmp_path):
    pytest.importorskip("rclpy", reason="there is no ROS 2 here")
    from helpers.ros import Ros

    ros = Ros(tmp_path)
    yield ros
    ros.close()
