"""Decisions, on numpy alone: no pixels, clocks, files or ROS."""
