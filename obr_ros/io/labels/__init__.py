"""Labels, in any of the forms that people keep them in, for evaluation and training alike."""

from obr_ros.io.labels.frames import UNLABELLED, frame_classes
from obr_ros.io.labels.matching import match_clips, match_columns
from obr_ros.io.labels.names import key
from obr_ros.io.labels.reader import read_clip_columns, read_labels
from obr_ros.io.labels.types import SEATS, UNSURE, Clip, Span

__all__ = [
    "SEATS",
    "UNLABELLED",
    "UNSURE",
    "Clip",
    "Span",
    "frame_classes",
    "key",
    "match_clips",
    "match_columns",
    "read_clip_columns",
    "read_labels",
]
