from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np

from obr_ros.core.limits import MOST_CLASSES
from obr_ros.core.settings import Settings
from obr_training.data.reading import Reading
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


def test_an_unreadable_picture_is_named(obr_train, tmp_path, capsys):
    cv2.imwrite(str(tmp_path / "good.jpg"), np.zeros((9, 9, 3), np.uint8))
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "good.jpg").read_bytes()[:100])
    (tmp_path / "index.csv").write_text("file;label\ngood.jpg;normal\ncut.jpg;Phone Talk Left\ngone.jpg;normal\n")
    assert obr_train("fit", tmp_path, "--out", tmp_path / "out") == 2
    error = capsys.readouterr().err
    assert "cut.jpg" in error and "gone.jpg" in error and "good.jpg" not in error
