"""Writes an MP4 whose frames keep their own times."""

from fractions import Fraction
from pathlib import Path

import av

from obr_ros.core.types import Image

TICK_S = Fraction(1, 1000)
FRAME_TICKS = 33


class VideoWriter:
    def __init__(self, path: Path) -> None:
        self._container = av.open(f"file:{path}", "w")
        self._stream = self._container.add_stream("libx264", rate=30, options={"preset": "veryfast", "crf": "23"})
        self._stream.time_base = self._stream.codec_context.time_base = TICK_S
        self._start_s: float | None = None
        self._ticks = -1

    def add(self, image: Image, time_s: float) -> None:
        if self._start_s is None:
            self._start_s = time_s
            self._stream.height, self._stream.width = (size + size % 2 for size in image.shape[:2])
        ticks = round((time_s - self._start_s) / TICK_S)
        # A loop, or a clock step that no player would sit through, carries on with the next frame.
        if not 0 < ticks - self._ticks < 60 / TICK_S:
            ticks = self._ticks + FRAME_TICKS
            self._start_s = time_s - float(ticks * TICK_S)
        frame = av.VideoFrame.from_ndarray(image, "bgr24")
        frame.pts, frame.time_base, self._ticks = ticks, TICK_S, ticks
        self._container.mux(self._stream.encode(frame))

    def close(self) -> None:
        with self._container:
            if self._start_s is not None:
                self._container.mux(self._stream.encode())
