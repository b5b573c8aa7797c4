"""A video or a bag, behind one interface."""

from collections.abc import Iterator
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings, Speed
from obr_ros.io.bag.files import bag_files
from obr_ros.io.bag.recording import BagRecording
from obr_ros.io.picture import Picture
from obr_ros.io.speed import RecordedSpeed
from obr_ros.io.video import Video


class VideoRecording:
    holds_features, holds_pictures, topic_name, settings = False, True, "", Settings()

    def __init__(self, path: Path) -> None:
        self._video = Video(path)
        self.path, self.files = path, [path]
        self.frames = round(self._video.duration_s * self._video.fps)

    def pictures(self) -> Iterator[Picture]:
        return self._video.pictures()

    def speed(self, settings: Speed) -> RecordedSpeed:
        return RecordedSpeed(iter(()), settings.timeout_s)


Recording = VideoRecording | BagRecording


def open_recording(path: Path, topic: str = "") -> Recording:
    if not path.exists():
        raise ObrError(f"{path}: there is no such file or folder.")
    if bag_files(path):
        return BagRecording(path, topic)
    if path.is_dir():
        raise ObrError(f"{path} holds no videos or bags.")
    return VideoRecording(path)
