from concurrent.futures import ThreadPoolExecutor

from helpers.videos import write_video

from obr_ros.core.settings import Settings
from obr_ros.io.demo import Story, frames
from obr_ros.io.recording import open_recording
from obr_training.data.snapshots import snapshots


def test_threads_share_a_folder_and_a_draft_that_was_left_is_no_picture(tmp_path):
    video = write_video(tmp_path / "a.mp4", frames(Story(1), fps=10))

    def files(_=None):
        return snapshots(open_recording(video), Settings(), tmp_path).files

    with ThreadPoolExecutor(4) as threads:
        first, *others = threads.map(files, range(4))
    assert len(first) == 10 and others == [first] * 3
    assert len({file.read_bytes() for file in first}) == 10
    first[0].with_name(".0a1b.jpg").touch()
    assert files() == first
