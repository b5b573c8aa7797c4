import io
import json

import pytest
from helpers.results import story_frames, write_results
from helpers.stories import ASLEEP, HIDDEN, LEFT, ROAD, doing

from obr_ros import load_settings
from obr_ros.cli import main
from obr_ros.core.settings import Settings
from obr_ros.core.types import Scores

DOZING = doing(eyes_closed=0.65, normal=0.35)
LABELS = """clip,label,start_s,end_s,subject,light
ann.mp4,eyes_closed,10,13,Ann,day
ann.mp4,look_left,20,21,Ann,day
ann.mp4,eyes_closed,30,32,Ann,night
bo.mp4,eyes_closed,10,12,Bo,day
bo.mp4,unsure,50,60,Bo,
"""


@pytest.fixture
def evaluate(tmp_path):
    """Ann naps, glances and dozes. Bo dozes, seems to nap, is hidden for 10 s, and may nap."""
    ann = [(10, ROAD), (3, ASLEEP), (7, ROAD), (1, LEFT), (9, ROAD), (2, DOZING), (28, ROAD)]
    bo = [(10, ROAD), (2, DOZING), (8, ROAD), (2, ASLEEP), (8, ROAD), (10, HIDDEN), (12, ROAD), (2, ASLEEP), (6, ROAD)]
    for name, story in {"ann": ann, "bo": bo}.items():
        write_results(tmp_path / name, story_frames(story))

    def evaluate(*options, labels=LABELS):
        (tmp_path / "labels.csv").write_text(labels, "utf-8")
        if status := main(["evaluate", str(tmp_path), "--labels", str(tmp_path / "labels.csv"), *options]):
            return status
        return json.loads((tmp_path / "evaluation.json").read_text())

    return evaluate


def counts(events):
    return events["events"], events["detected"], events["false_alerts"]


def test_two_drives_worked_on_paper(evaluate, capsys):
    metrics = evaluate()
    # 1200 frames, less 100 unsure. Bo's 20 false and 100 hidden ones are wrong.
    assert metrics["frames"]["confusion"]["counts"] == [[900, 0, 20, 100], [0, 10, 0, 0], [0, 0, 70, 0]]
    assert metrics["frames"]["accuracy"] == pytest.approx(980 / 1100)
    assert metrics["frames"]["balanced_accuracy"] == pytest.approx((900 / 1020 + 1 + 1) / 3)
    assert metrics["frames"]["macro_f1"] == pytest.approx((1800 / 1920 + 1 + 140 / 160) / 3)
    events = metrics["events"]
    assert (counts(events), events["unscored_alerts"]) == ((3, 1, 1), 1)
    assert (events["watched_s"], events["false_per_hour"], events["time_to_detect_s"]) == pytest.approx((100, 36, 0.9))
    assert (metrics["kinds"]["eyes_off_road"]["short_events"], metrics["other_alerts"]) == (1, {"not_monitored": 1})
    errors = [(each["recording"], each["error"], each["start_s"]) for each in metrics["errors"]]
    assert errors == [("ann", "missed", 30), ("bo", "missed", 10), ("bo", "false", 20)]
    assert "accuracy 0.891" in capsys.readouterr().out


@pytest.mark.parametrize(("own", "chosen"), [("reading", 0.6), ("reading,grooming", 0.75)])
def test_a_class_of_ones_own_is_scored_as_a_kind(tmp_path, own, chosen):
    settings = Settings().with_changes({"model_classes": "reading"})
    rest, sure, unsure = (doing(normal=1 - score, reading=score) for score in (0.0, 0.9, 0.65))
    write_results(tmp_path / "cy", story_frames([(5, rest), (3, sure), (5, rest), (3, unsure), (5, rest)]), settings)
    (labels := tmp_path / "cy.csv").write_text("label,start_s,end_s\nreading,5,8\nreading,13,16\n")
    assert main(["evaluate", str(tmp_path), "--labels", str(labels), "--set", f"own.behaviors={own}"]) == 0
    metrics = json.loads((tmp_path / "evaluation.json").read_text())
    assert counts(metrics["kinds"]["reading"]) == (2, 1, 0)
    assert metrics["sweep"]["reading"]["chosen"]["changes"]["own.threshold"] == chosen


def test_it_breaks_down_by_a_column_that_varies_within_a_clip(evaluate):
    by = evaluate("--by", "Light")["by"]
    assert {name: counts(each["events"]) for name, each in by["subject"].items()} == {"Ann": (2, 1, 0), "Bo": (1, 0, 1)}
    light = {name: (each["frames"]["frames"], *counts(each["events"])) for name, each in by["light"].items()}
    assert light == {"(none)": (540, 0, 0, 0), "day": (540, 2, 1, 1), "night": (20, 1, 0, 0)}


def test_the_chosen_point_is_a_parameter_file_that_gives_its_counts(evaluate, tmp_path):
    metrics = evaluate()
    chosen = metrics["sweep"]["eyes_closed"]["chosen"]
    assert (chosen["threshold"], chosen["hold_s"], counts(chosen)) == (0.6, 1, (3, 3, 1))
    assert (metrics["tuning_folds"], counts(metrics["methods"]["tuned_gate"]["events"])) == (2, (3, 3, 1))
    assert load_settings(tmp_path / "tuned.yaml").changes == {
        "eyes_closed.threshold": 0.6,
        "eyes_closed.release_threshold": 0.48,
    }
    assert counts(evaluate("--params", str(tmp_path / "tuned.yaml"), "--set", "source=demo")["events"]) == (3, 3, 1)


def test_with_people_unnamed_nothing_is_tuned(evaluate, tmp_path):
    labels = LABELS.replace("subject", "other")
    metrics = evaluate(labels=labels)
    assert "tuned_gate" not in metrics["methods"]
    assert metrics["methods"]["majority_vote"]["settings"]["eyes_closed"] == {"window 1 s": 1}
    assert "Nothing is tuned" in metrics["notes"][0]
    (tmp_path / "clips.csv").write_text("clip,subject\nann.mp4,1\nbo.mp4,2")
    assert evaluate("--clips", str(tmp_path / "clips.csv"), labels=labels)["tuning_folds"] == 2


def test_a_recording_that_the_sheet_of_clips_lacks_is_named(evaluate, tmp_path):
    (clips := tmp_path / "clips.csv").write_text("clip,glasses\nann.mp4,yes\nbob.mp4,no")
    assert evaluate("--clips", str(clips))["notes"] == [f"{clips} has no row for: bo."]


def test_a_name_that_the_terminal_cannot_show_is_escaped(evaluate, monkeypatch):
    monkeypatch.setattr("sys.stdout", terminal := io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True))
    evaluate("--by", "subject", labels=LABELS.replace("Ann", "Zoë"))
    assert rb"Zo\xeb" in terminal.buffer.getvalue()


def test_what_is_left_out_is_named(evaluate):
    metrics = evaluate(labels="clip,seat,label,start,end\nann,passenger,eating,1,5\ncy,driver,eating,1,5")
    assert metrics["recordings"] == ["ann"]
    assert [note.rpartition(": ")[2] for note in metrics["notes"][:2]] == ["cy.", "bo."]


def test_each_seat_is_scored_against_its_own_labels(evaluate, tmp_path):
    both = {"seats": ROAD["seats"] + doing("rear_left", own_class=1.0)["seats"]}
    write_results(tmp_path / "cy", story_frames([(2, both), (1, ROAD)]))
    seats = evaluate(labels="clip,seat,label,start,end\ncy,Rear left,Own class,0,3")["by"]["seat"]
    assert {name: each["frames"]["accuracy"] for name, each in seats.items()} == {"driver": 1, "rear_left": 2 / 3}


@pytest.mark.parametrize(
    ("options", "labels", "message"),
    [
        (["--by", "lite"], LABELS, "no column 'lite'. Did you mean 'light'?"),
        (["--set", "cues.side_deg=40"], LABELS, "cues.side_deg acts before the scores"),
        ([], LABELS + "bo,eating,59,75", "row 7: it ends at 75 s, outside the recording"),
        ([], "clip,seat,label,start,end\nbo,drivr,eating,1,2", "row 2: bo has no seat 'drivr'. Did you mean 'driver'?"),
        ([], "clip,label,start,end\ncy,eating,1,2", "The labels are for cy, and"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(evaluate, tmp_path, capsys, options, labels, message):
    assert evaluate(*options, labels=labels) == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "evaluation.html").exists()


def test_results_that_cannot_be_compared_are_refused(evaluate, tmp_path, capsys):
    write_results(tmp_path / "bo", story_frames([(60, ROAD)]), load_settings(changes={"yawning.hold_s": 2}))
    assert evaluate() == 2
    assert "ann and bo were analysed with different yawning.hold_s" in capsys.readouterr().err
    assert evaluate("--set", "yawning.hold_s=2")["settings"] == {"yawning.hold_s": 2}
    write_results(tmp_path / "bo", [Scores(time_s) for time_s in (0, 60, 1)])
    assert evaluate() == 2
    assert "time jumps back at 60.0 s" in capsys.readouterr().err


def test_a_video_is_analysed_and_evaluated(nap_video, tmp_path):
    (tmp_path / "nap.csv").write_text("label,start_s,end_s\neyes_closed,2,4")
    assert main(["analyze", str(nap_video), "--out", str(tmp_path)]) == 0
    assert main(["evaluate", str(tmp_path / "nap"), "--labels", str(tmp_path / "nap.csv")]) == 0
    metrics = json.loads((tmp_path / "nap" / "evaluation.json").read_text())
    assert counts(metrics["events"]) == (1, 1, 0)
    assert metrics["frames"]["accuracy"] > 0.9
