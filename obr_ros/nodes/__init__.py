"""The ROS 2 nodes. Each wraps one stage."""

import os

# Before numpy and OpenCV are imported. A frame's work is too small for their thread pools, which spin while idle.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
