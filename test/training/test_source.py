"""Reading DATA."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np
import pytest

from obr_ros.cli import main as obr
from obr_ros.core.errors import ObrError
from obr_ros.core.limits import MOST_CLASSES
from obr_ros.core.settings import Settings
from obr_training.cli.arguments import make_parser
from obr_training.cli.data import reading_of, source_of
from obr_training.data.dataset import Reading
from obr_training.data.source import find_source
from obr_training.data.workers import workers


def test_an_index_from_windows_with_names_spelt_two_ways(tmp_path, caplog):
    (tmp_path / "p").mkdir()
    for name in "abc":
        cv2.imwrite(str(tmp_path / "p" / f"{name}.png"), np.zeros((9, 9, 3), np.uint8))
    (tmp_path / "index.csv").write_text("file,label,subject\np\\a.png,x,Ann\np\\b.png,y,ann.\np/c.png,x,Bo\n")
    with workers(1) as executor:
        data = find_source(str(tmp_path)).read(Reading(Settings(), tmp_path / ".cache", executor, landmarks=False))
    assert [take.subject for take in data.takes] == ["Ann", "Ann", "Bo"] and "'ann.' and 'Ann'" in caplog.text
    assert data.takes[0].pictures == {0: tmp_path / "p" / "a.png"}


def test_too_many_classes_are_refused_before_any_picture_is_read(obr_train, tmp_path, capsys):
    (tmp_path / "index.csv").write_text("file,label\n" + "".join(f"{n}.png,c{n}\n" for n in range(MOST_CLASSES + 1)))
    assert obr_train("fit", tmp_path, "--out", tmp_path / "out", "--recipe=mlp") == 2
    assert f"the most is {MOST_CLASSES}" in capsys.readouterr().err


def test_train_and_val_are_nobody_and_unsure_is_no_class(tmp_path):
    for folder in ("train/Normal", "Val/drinking", "train/Unsure", "Val/Ignore"):
        (tmp_path / folder).mkdir(parents=True)
        cv2.imwrite(str(tmp_path / folder / "a.png"), np.zeros((9, 9, 3), np.uint8))
    with ThreadPoolExecutor(1) as executor:
        data = find_source(str(tmp_path)).read(Reading(Settings(), tmp_path / ".cache", executor, landmarks=False))
    assert data.classes == ("drinking", "normal") and [take.subject for take in data.takes] == ["", ""]


def test_named_labels_make_a_folder_one_of_recordings(call_video, tmp_path):
    shutil.copy(call_video, tmp_path)
    cv2.imwrite(str(tmp_path / "cover.jpg"), np.zeros((9, 9, 3), np.uint8))
    assert source_of(parsed(tmp_path, "--labels=drafts.csv")).kind == "recordings"


def test_a_bag_brings_its_wheel_side_unless_the_user_names_one(call_video, cache, tmp_path):
    options = f"--out={tmp_path / 'drives'}", f"--cache={cache}", "--set=seats.wheel_side=right"
    assert obr(["analyze", str(call_video), *options]) == 0
    (folder := tmp_path / "data").mkdir()
    shutil.copy(tmp_path / "drives" / "call" / "topics.mcap", folder / "bag.mcap")
    (folder / "labels.csv").write_text("clip,label,start_s,end_s\nbag.mcap,phone_talk_right,2,6\n")
    (left := tmp_path / "left.yaml").write_text("seats: {wheel_side: left}")

    def wheel_side(*options):
        args = parsed(folder, f"--cache={cache}", *options)
        with ThreadPoolExecutor(1) as executor:
            return source_of(args).read(replace(reading_of(args, executor), pictures=False)).wheel_side

    assert (wheel_side(), wheel_side(f"--params={left}")) == ("right", "left")
    shutil.copy(call_video, folder)
    (folder / "labels.csv").write_text("clip,label,start_s,end_s\nbag.mcap,normal,0,1\ncall.mp4,normal,0,1\n")
    with pytest.raises(ObrError, match="call has the wheel on the left, and bag on the right"):
        wheel_side()


def parsed(data, *options):
    return make_parser().parse_args(["fit", str(data), "--out=unused", *options])
