from helpers.bags import FRAMES, make

from obr_ros.core.settings import Camera
from obr_ros.io.frames import frames_of
from obr_ros.io.source import Source


def test_a_bags_bad_images_are_passed_over_and_their_cause_is_logged_once(tmp_path, caplog):
    frames = [(time_s, image[:0, :0] if at in (1, 2) else image) for at, (time_s, image) in enumerate(FRAMES[:5])]
    bag, _ = make(tmp_path, frames=frames)
    assert len(list(frames_of(Source("bag", str(bag)), Camera()))) == 3
    assert caplog.text.count("an image is passed over") == 1
