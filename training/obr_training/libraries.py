"""Sets up the large libraries, in each process that trains."""

import gc
import logging
import warnings
from functools import cache
from importlib import import_module

import cv2

from obr_ros.io.memory import keep_frame_memory
from obr_ros.io.quiet import quiet_stderr


def load_libraries() -> None:
    """It takes seconds, so it is called after the quick checks, and before any import of ours that needs torch."""
    _import_for_good()
    keep_frame_memory()
    cv2.setNumThreads(1)  # its pool would fight torch's
    warnings.filterwarnings("ignore", module="lightning|torch|litert|ai_edge")
    for name in ("lightning.pytorch", "lightning.fabric", "huggingface_hub", "torch"):
        logging.getLogger(name).setLevel(logging.ERROR)


@cache
def _import_for_good() -> None:
    """None of their million objects is garbage, and the collector would look through them again and again."""
    gc.disable()
    with quiet_stderr:
        for name in ("lightning.pytorch", "timm"):
            import_module(name)
    gc.freeze()
    gc.enable()
