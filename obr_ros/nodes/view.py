"""Shows obr/overlay, for `obr run --view`."""

from rclpy.node import Node
from sensor_msgs.msg import Image

from obr_ros.io.codec import decode
from obr_ros.io.source import OVERLAY
from obr_ros.io.viewer import Viewer
from obr_ros.nodes.bystander import contained
from obr_ros.nodes.wire import NEWEST_QOS


class ViewNode(Node):
    def __init__(self) -> None:
        super().__init__("view", start_parameter_services=False)
        viewer = Viewer().opened()
        show = contained(self, lambda message: viewer.show(decode(message)))
        self.create_subscription(Image, OVERLAY, show, NEWEST_QOS)
