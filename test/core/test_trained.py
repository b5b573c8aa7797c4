"""How a bundle's scores join the cues, and the windows that it reads."""

import math

import numpy as np

from obr_ros.core.sampling import History, Sampling
from obr_ros.core.trained import joined


def test_trained_classes_replace_posture_and_the_higher_counts_for_the_face():
    cues = {"drinking": 0.9, "grooming": 0.3, "yawning": 0.9, "look_left": 0.1}
    trained = {"drinking": 0.25, "yawning": 0.25, "look_left": 0.75, "knitting": 0.5}
    assert joined(cues, trained, True) == {**trained, "grooming": 0.3, "yawning": 0.9}


def test_a_model_cannot_vouch_for_a_hidden_face():
    cues = {"eyes_closed": math.nan}
    assert math.isnan(joined(cues, {"eyes_closed": 0.25}, face_visible=False)["eyes_closed"])
    assert joined(cues, {"eyes_closed": 0.75}, face_visible=False) == {"eyes_closed": 0.75}


def test_a_window_is_sampled_by_time_and_crosses_no_gap_or_change_of_occupant():
    history = History(Sampling(span_s=1.0, samples=4))

    def window(time_s, occupant=0):
        history.add(time_s, occupant, np.array([time_s]))
        return history.window().ravel().tolist()

    assert [window(frame / 20) for frame in range(101)][-1] == [4.25, 4.5, 4.75, 5.0]
    assert window(6.0) == [6.0] * 4
    assert window(6.25) == [6.0, 6.0, 6.0, 6.25]
    assert window(6.5, occupant=1) == [6.5] * 4
