import numpy as np
import pytest
from helpers.results import driver_track, story_frames, write_results
from helpers.stories import ASLEEP, ROAD

from obr_ros.core.settings import Settings
from obr_ros.evaluation.baselines import BASELINES


@pytest.mark.parametrize(
    ("name", "alerts"),
    [
        ("frame_only", [(2, 2, 2.2), (5, 5, 8)]),
        ("majority_vote", [(5, 5.5, 8.4)]),  # six of the last ten frames
        ("moving_average", [(5, 5.6, 8.1)]),  # 1 - exp(-0.7 / 0.5) is the first over 0.75
        ("landmark_heuristic", [(5, 5.9, 8)]),
    ],
)
def test_each_baseline_on_a_blink_and_a_nap(tmp_path, name, alerts):
    results = write_results(tmp_path, story_frames([(2, ROAD), (0.2, ASLEEP), (2.8, ROAD), (3, ASLEEP), (2, ROAD)]))
    track = driver_track(results)
    _, default = next(BASELINES[name](track, Settings().eyes_closed))
    assert default == pytest.approx(np.array(alerts))
