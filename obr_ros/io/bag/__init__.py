"""Bags, with no ROS. They are read in the order of writing, which needs no index, so a cut-off file reads too."""
