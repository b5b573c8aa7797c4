import json
import math
import tracemalloc
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from helpers.results import write_results
from hypothesis import given
from hypothesis import strategies as st

from obr_ros.core.alerts import AlertStage
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.core.types import Scores, SeatScores
from obr_ros.io.results import Results, ResultsWriter
from obr_ros.io.results.alerts import alert_rows

EPOCH_S = 1_700_000_000.123


def test_pandas_sees_a_row_for_each_frame_and_seat(tmp_path):
    driver, other = SeatScores("driver", {"yawning": 0.5}, True), SeatScores("=1+1", {'own, "class"': 1.0})
    frames = [
        Scores(EPOCH_S),
        Scores(EPOCH_S + 0.25, (driver, other), speed_mps=9),
        Scores(EPOCH_S + 0.5, fault="a,\nb"),
    ]
    results = write_results(tmp_path, frames, Settings().with_changes({"yawning.behaviors": "yawning,eating"}))
    table = pd.read_csv(tmp_path / "frames.csv").astype(object).fillna(-1)
    assert table["time_s"].tolist() == [0, 0.25, 0.25, 0.5]
    assert table["seat"].tolist() == [-1, "driver", "'=1+1", -1]
    assert table["fault"].tolist() == [-1, -1, -1, "a,\nb"]
    assert table["speed_mps"].tolist() == [-1, 9, 9, -1]
    assert table["mouth_open"].tolist() == [-1, 0.25, 0.25, -1]
    assert table["score.yawning"].tolist() == [-1, 0.5, -1, -1]
    assert table['score.own, "class"'].tolist() == [-1, -1, 1, -1]
    assert (results.source, results.duration_s, results.frames) == ("drive.mcap", 0.75, 3)
    assert results.settings.yawning.behaviors == ("yawning", "eating")
    assert results.seats == ["=1+1", "driver"]
    for name in results.seats:
        assert [[seat.seat for seat in frame.seats] for frame in results.table(name).frames()] == [[], [name], []]


SCORE = st.sampled_from([0.0, 0.6, 0.6 - 1e-12, 0.75 - 1e-12, 0.75, 1.0, math.nan])
SCENES = st.tuples(st.integers(1, 60), SCORE, SCORE, st.sampled_from(["", "", "", "nobody", "blank", "gap"]))


@given(st.lists(SCENES, max_size=8))
def test_a_replay_gives_the_same_alerts(tmp_path_factory, scenes):
    frames, time_s = [], EPOCH_S
    for count, closed, down, trouble in scenes:
        seat = SeatScores("driver", {"eyes_closed": closed, "look_down": down}, closed >= 0, eye_closure=closed)
        for _ in range(count):
            time_s += 1 / 15
            if trouble != "gap":
                frames.append(Scores(time_s, () if trouble else (seat,), trouble * (trouble == "blank")))
    results = write_results(tmp_path_factory.getbasetemp() / "replay", frames)
    stage = AlertStage(results.settings)
    messages = [alert for scores in results.table("driver").frames() for alert in stage.process(scores)]
    assert alert_rows(messages + stage.finish("end_of_input")) == results.alerts


def test_memory_is_flat(tmp_path, monkeypatch):
    def peak(count):
        frame = Scores(0.0, (SeatScores("driver", {"normal": 1.0}, True, 0.0),))
        tracemalloc.start()
        results = write_results(tmp_path, (replace(frame, time_s=index / 30) for index in range(count)))
        assert sum(len(chunk["driver"].time_s) for chunk in results.chunks()) == count
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    monkeypatch.setattr("obr_ros.io.results.frames.CHUNK_FRAMES", 200)
    assert peak(25 * 200) < 1.5 * peak(2 * 200)  # 40 bytes kept a frame would fail it


def test_an_interrupted_run_leaves_no_results_that_look_whole(tmp_path):
    write_results(tmp_path, [Scores(0.0)])
    with pytest.raises(KeyboardInterrupt), ResultsWriter(tmp_path, Settings(), ""):
        raise KeyboardInterrupt
    with pytest.raises(ObrError, match=r"run\.json cannot be read"):
        Results(tmp_path)


def test_damaged_and_newer_results_are_refused(tmp_path):
    results = write_results(tmp_path, [Scores(0.0), Scores(0.1)])
    assert np.isnan(results.table("driver", ["mouth_open"]).features).all()
    with (tmp_path / "frames.csv").open("a") as file:
        file.write("0.2,driver")
    with pytest.raises(ObrError, match=r"frames\.csv is damaged at or before row 4"):
        results.table("driver")
    (tmp_path / "run.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(ObrError, match="it has format 2, and this version reads format 1"):
        Results(tmp_path)
