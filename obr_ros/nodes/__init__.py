"""The ROS 2 nodes. Each wraps one stage."""
