"""Video files, timed by their own timestamps."""

import logging
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import VideoReformatter

from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MOST_PIXELS, TOO_MANY_PIXELS
from obr_ros.core.types import Image
from obr_ros.io.picture import Picture

log = logging.getLogger(__name__)
# FFmpeg goes by content, and a playlist with a video's name would have it open other files.
CONTAINERS = "asf,avi,flv,h264,hevc,ivf,matroska,mjpeg,mov,mpeg,mpegts,mxf,nut,ogg,yuv4mpegpipe"
PHOTOS = "image2,bmp_pipe,gif,jpeg_pipe,png_pipe,tiff_pipe,webp_pipe"
ONE_FILE = {"format_whitelist": f"{CONTAINERS},{PHOTOS}", "pattern_type": "none"}


class Video:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._open() as container:
            stream = container.streams.video[0]
            self.fps = float(stream.average_rate or stream.guessed_rate or 30)
            self.duration_s = stream.frames / self.fps or (container.duration or 0) / av.time_base

    def __iter__(self) -> Iterator[tuple[float, Image]]:
        """Seconds from the first frame, and the upright picture."""
        return ((picture.time_s, picture.load()) for picture in self.pictures())

    def pictures(self) -> Iterator[Picture]:
        """What is damaged is skipped, and the loss is logged."""
        converter = VideoReformatter()  # a frame's own would be set up anew each time
        start_s, time_s = None, -1 / self.fps
        for frame in self._decode():
            if frame.pts is not None and start_s is None:
                start_s = frame.time
            time_s = time_s + 1 / self.fps if frame.pts is None or start_s is None else frame.time - start_s
            yield Picture(time_s, partial(_upright, frame, converter))
        if time_s < 0:
            raise ObrError(f"{self.path}: no frame of this video can be decoded.")
        if time_s < 0.9 * self.duration_s - 1:
            log.warning("%s is cut off: read %.1f s of %.1f s", self.path, time_s, self.duration_s)

    def _decode(self) -> Iterator[av.VideoFrame]:
        damaged = 0
        with self._open() as container:
            stream = container.streams.video[0]
            stream.codec_context.thread_count = 1
            try:
                for packet in container.demux(stream):
                    try:
                        yield from stream.decode(packet)
                    except av.FFmpegError:
                        damaged += 1
            except av.FFmpegError as error:
                log.warning("%s cannot be read to its end: %s", self.path, error.strerror)
        if damaged:
            log.warning("%s: skipped %d damaged frames", self.path, damaged)

    def _open(self) -> av.container.InputContainer:
        if not self.path.is_file():
            raise ObrError(f"{self.path}: there is no such file.")
        try:
            container = av.open(f"file:{self.path}", metadata_errors="replace", container_options=ONE_FILE)
        except av.FFmpegError as error:
            raise ObrError(f"{self.path} is not a video that can be read: {error.strerror}.") from None
        if not container.streams.video:
            container.close()
            raise ObrError(f"{self.path} holds no video.")
        if (codec := container.streams.video[0].codec_context) is None or codec.width * codec.height > MOST_PIXELS:
            container.close()
            raise ObrError(f"{self.path}: {TOO_MANY_PIXELS if codec else 'there is no decoder for its video'}.")
        return container


def _upright(frame: av.VideoFrame, converter: VideoReformatter) -> Image:
    image = converter.reformat(frame, format="bgr24", threads=1).to_ndarray().view(np.uint8)
    return np.ascontiguousarray(np.rot90(image, round(frame.rotation / 90)))
