"""Sets up the large libraries, in each process that trains."""

import logging
import warnings

import cv2

from obr_ros.io.memory import keep_frame_memory


def settle_libraries() -> None:
    keep_frame_memory()
    cv2.setNumThreads(1)  # its pool would fight torch's
    warnings.filterwarnings("ignore", module="lightning|torch|litert|ai_edge")
    for name in ("lightning.pytorch", "lightning.fabric", "huggingface_hub", "torch"):
        logging.getLogger(name).setLevel(logging.ERROR)
