"""`obr-train suggest`"""

import csv
import re

import cv2
import numpy as np
import pytest
from helpers.videos import rows, write_video

from obr_ros.cli import main as obr
from obr_ros.core.settings import Settings
from obr_ros.io.demo import Act, Story, frames
from obr_training.data.reading import Reading
from obr_training.data.source import find_source
from obr_training.data.workers import workers
from obr_training.teach.drafts import drafts
from obr_training.teach.watch import Watched


def events(folder):
    found = (row for row in rows(folder / "labels.csv") if row["label"] != "normal")
    return sorted((float(row["start_s"]), float(row["end_s"]), row["label"], row["evidence"]) for row in found)


def test_drafts_are_marked_and_ordered_and_read_by_fit_and_evaluate(obr_train, cache, tmp_path, capsys):
    story = Story(8, [Act("yawning", 2.5, 4.5), Act("absent", 6, 9)])
    (drives := tmp_path / "drives").mkdir()
    video, out = write_video(drives / "=<b>a.mp4", frames(story, fps=10)), tmp_path / "drafts"
    (drives / "broken.mp4").write_text("no video")
    assert obr_train("suggest", drives, "--out", out, "--siglip=none") == 1
    yawn, away = events(out)
    assert yawn[:3] == (pytest.approx(2.5, abs=0.4), pytest.approx(4.5, abs=0.4), "yawning")
    assert away[1:3] == (8, "unsure")
    sheet, page = rows(out / "labels.csv"), (out / "review.html").read_text()
    certainties = [float(row["certainty"] or 1) for row in sheet]
    assert certainties == sorted(certainties) and {row["labelled_by"] for row in sheet} == {"model-labelled"}
    assert re.findall(r"<h2>(\d+)\. (\w+)", page) == [(row["draft"], row["label"]) for row in sheet]
    assert page.count("data:image/jpeg") == 4 * len(sheet) and "broken has no drafts" in page
    assert "<b>a" not in page and sheet[0]["clip"] == "./=<b>a.mp4"

    (out / "labels.csv").write_text(reviewed := (out / "labels.csv").read_text().replace(",,driver", ",anna,driver"))
    assert obr_train("suggest", drives, "--out", out, "--siglip=none") == 2
    assert "may have been reviewed" in capsys.readouterr().err and (out / "labels.csv").read_text() == reviewed

    with workers(1) as executor:
        data = find_source(str(video)).read(Reading(Settings(), cache, executor, True, False, [out / "labels.csv"]))
    assert data.with_classes().classes == ("normal", "yawning") and data.takes[0].subject == "anna"
    assert obr(["analyze", str(video), "--out", str(tmp_path / "results"), "--cache", str(cache)]) == 0
    assert obr(["evaluate", str(tmp_path / "results"), "--labels", str(out / "labels.csv")]) == 0


def test_a_bundle_has_its_say(obr_train, sequence_bundle, call_video, tmp_path):
    assert obr_train("suggest", call_video, "--out", tmp_path, "--siglip=none", "--model", sequence_bundle) == 0
    start_s, end_s, label, evidence = max(events(tmp_path), key=lambda each: each[1] - each[0])
    assert (start_s, end_s, label) == (pytest.approx(2, abs=0.6), pytest.approx(6, abs=0.6), "phone_talk_right")
    assert float(evidence.partition("bundle ")[2]) > 0.5


def test_siglip_sees_a_real_phone(obr_train, data, tmp_path):
    with (data / "statefarm" / "index.csv").open() as index:
        still = next(row["file"] for row in csv.DictReader(index) if row["label"] == "phone_talk_right")
    image, noise = cv2.imread(str(data / "statefarm" / still)), np.random.default_rng(0)
    shots = ((at / 10, cv2.add(image, noise.integers(4, size=image.shape, dtype=np.uint8))) for at in range(20))
    assert obr_train("suggest", write_video(tmp_path / "a.mp4", shots), "--out", tmp_path) == 0
    ((*_, label, evidence),) = [each for each in events(tmp_path) if each[2] != "unsure"]
    assert label == "phone_talk_right" and float(evidence.partition("SigLIP ")[2]) > 0.25


def test_a_thing_in_the_hand_overrules_posture_and_a_blink_is_no_event():
    def during(start, end, score):
        return np.where((np.arange(100) >= start) & (np.arange(100) < end), score, 0).astype(np.float32)

    cues = {"phone_talk_right": during(10, 30, 1) + during(50, 70, 1), "eyes_closed": during(80, 84, 1)}
    watched = Watched(np.arange(100) / 10, np.empty(0), {"cues": cues, "SigLIP": {"drinking": during(50, 70, 0.8)}})
    assert [draft.label for draft in drafts(watched)] == ["normal", "phone_talk_right", "normal", "drinking", "normal"]


def test_normal_driving_is_never_certain_with_the_eyes_unseen():
    cues = {"drinking": np.zeros(50, np.float32), "eyes_closed": np.full(50, np.nan, np.float32)}
    (draft,) = drafts(Watched(np.arange(50) / 10, np.empty(0), {"cues": cues}))
    assert (draft.label, draft.evidence) == ("normal", "eyes not seen") and draft.certainty < 1


def test_a_folder_that_is_no_siglip_is_named(obr_train, call_video, tmp_path, capsys):
    assert obr_train("suggest", call_video, "--out", tmp_path, "--siglip", tmp_path) == 2
    assert "--siglip none" in capsys.readouterr().err and not list(tmp_path.iterdir())
