import math
import random
from collections import ChainMap
from itertools import zip_longest

import pytest
from helpers.results import driver_track, story_frames, write_results
from helpers.stories import ASLEEP, COVERED, HIDDEN, ROAD, doing, faceless

from obr_ros.core.settings import Settings
from obr_ros.evaluation.replay import alert_times, replay, replay_kind
from obr_ros.evaluation.sweep import sweep_points

QUICK_GLANCES = {"eyes_off_road.total_s": 3, "eyes_off_road.window_s": 8}
CHANGES = [{}, {"strict_gate": True}, QUICK_GLANCES, QUICK_GLANCES | {"eyes_off_road.reset_s": 1.5}]


def random_story(chance):
    def scored(*classes):
        return doing(**{name: chance.choice([0.0, 0.0, 0.3, 0.65, 0.8, 1.0, math.nan]) for name in classes})

    yield 0.1, chance.choice([ASLEEP, ROAD])
    for _ in range(60):
        busy = [scored("eyes_closed", "look_down", "yawning"), scored("look_left", "look_right")]
        pose_alone = faceless(look_down=chance.choice([0.0, 1.0]))
        yield (
            chance.choice([0.1, 0.2, 0.4, 1.0, 1.6, 3.0]),
            chance.choice([ROAD, ROAD, HIDDEN, COVERED, None, pose_alone, *2 * busy]),
        )


@pytest.mark.parametrize("seed", [*range(18), 37, 117])  # those two have bad frames just before a gap
def test_sparing_the_stage_idle_frames_changes_no_alert(tmp_path, seed):
    frames, chosen = story_frames(random_story(random.Random(seed))), Settings().with_changes(CHANGES[seed % 4])
    results = write_results(tmp_path, frames)
    track = driver_track(results)
    sweeps = {kind: sweep_points(chosen, kind)[seed % 5 :: 5] for kind in chosen.rules}
    # The whole stage takes a point of every kind at once.
    changes = [ChainMap(*(point.changes for point in filter(None, each))) for each in zip_longest(*sweeps.values())]
    wholes = [replay(frames, chosen.with_changes(each)) for each in changes]
    for kind, points in sweeps.items():
        quick = replay_kind(track, kind, [point.alone for point in points])
        for point, times, whole in zip(points, quick, wholes, strict=False):
            assert times.tolist() == alert_times(whole, "driver", kind).tolist(), point.changes
