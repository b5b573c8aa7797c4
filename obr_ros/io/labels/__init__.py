"""Labels, in any of the forms that people keep them in, for evaluation and training alike."""

from obr_ros.io.labels.frames import UNLABELLED, frame_classes
from obr_ros.io.labels.matching import find_recording, match_clips
from obr_ros.io.labels.names import key
from obr_ros.io.labels.reader import read_clip_columns, read_labels
from obr_ros.io.labels.types import SEATS, UNSURE, Clip, Span

__all__ = [
    "SEATS",
    "UNLABELLED",
    "UNSURE",
    "Clip",
    "Span",
    "find_recording",
    "frame_classes",
    "key",
    "match_clips",
    "read_clip_columns",
    "read_labels",
]
