"""Recordings to results, with no ROS."""
