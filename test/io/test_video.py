import numpy as np
import pytest
from helpers.videos import write_video

from obr_ros import ObrError
from obr_ros.io.video import Video


def test_time_comes_from_the_container(tmp_path):
    times = [0.5, 0.55, 0.7, 0.72, 1.4]
    video = write_video(tmp_path / "v.mp4", [(time_s, np.zeros((48, 64, 3), np.uint8)) for time_s in times])
    assert [time_s for time_s, _ in Video(video)] == pytest.approx([time_s - 0.5 for time_s in times])


@pytest.mark.parametrize("quarters", [1, 2, -1])
def test_a_phone_video_comes_out_upright(tmp_path, quarters):
    upright = np.zeros((64, 48, 3), np.uint8)
    upright[:16, :16] = 255
    stored = np.ascontiguousarray(np.rot90(upright, -quarters))
    ((_, image),) = Video(write_video(tmp_path / "v.mp4", [(0, stored)], rotation=90 * quarters))
    assert image.shape == upright.shape
    assert image[:16, :16].min() > 200


def test_what_is_not_a_video_is_named(tmp_path):
    (tmp_path / "notes.mp4").write_text("hello")
    with pytest.raises(ObrError, match=r"notes\.mp4 is not a video"):
        Video(tmp_path / "notes.mp4")
