import csv
from fractions import Fraction

import av

from obr_ros import Monitor, load_settings
from obr_ros.core.types import Phase
from obr_ros.io.demo import DEMO, Act, Story

NAP = Story(5, [Act("eyes_closed", 2, 4)])
DRIVE = Story(60, [Act(act.behavior, act.start_s + 15, act.end_s + 15) for act in DEMO.acts])


def write_video(path, frames, rotation=0):
    with av.open(str(path), "w") as container:
        stream = None
        for time_s, image in frames:
            if not stream:
                stream = container.add_stream("libx264", rate=20, options={"crf": "17", "preset": "ultrafast"})
                stream.height, stream.width = image.shape[:2]
                stream.time_base = stream.codec_context.time_base = Fraction(1, 1000)
                if rotation:
                    stream.set_display_rotation(rotation)
            frame = av.VideoFrame.from_ndarray(image, "bgr24")
            frame.pts, frame.time_base = round(time_s * 1000), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def watch(frames, **changes):
    """Every frame's result."""
    monitor = Monitor(load_settings(changes=changes))
    return [monitor.process(image, time_s) for time_s, image in frames]


def raised(results):
    return [alert for result in results for alert in result.alerts if alert.phase == Phase.RAISED]


def rows(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))
