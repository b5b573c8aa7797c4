"""`obr-train fit` and `obr-train test`"""

import json
import os
import subprocess
import sys

import cv2
import numpy as np
import pytest
from helpers.ros import ROOT

from obr_ros.io.manifest import read_manifest
from obr_training import loop


def write_arrays(path, classes=3, people=5, seed=0, **changes):
    """Each class is a level of its own in 48 noisy values."""
    action, subject = np.tile(np.arange(classes), people), np.repeat(np.arange(people), classes)
    levels = np.random.default_rng(0).normal(size=(classes, 48))
    features = np.repeat(levels[action], 20, axis=0) + np.random.default_rng(seed).normal(
        0, 0.2, (20 * len(action), 48)
    )
    arrays = {"features": features, "offsets": 20 * np.arange(len(action) + 1), "action": action, "subject": subject}
    np.savez(path, **arrays | {"fps": 10} | changes)
    return path


def test_79_classes_from_arrays_are_learned_and_tested(fit, obr_train, tmp_path):
    bundle = fit(write_arrays(tmp_path / "a.npz", 79), "--set=sequence.epochs=3", "--set=test_share=0.2")
    manifest = read_manifest(bundle)
    train, validation, test = (set(manifest.metrics["people"][side]) for side in ("train", "validation", "test"))
    assert len(manifest.classes) == 79 and len(train | validation | test) == len(train) + 2 == 5
    others = write_arrays(tmp_path / "b.npz", 79, people=1, seed=1, subject=np.full(79, 7))
    assert obr_train("test", bundle, others, "--json", tmp_path / "t.json") == 0
    figures = json.loads((tmp_path / "t.json").read_text())
    assert figures["accuracy"] > 0.95 and figures["macro_f1"] > 0.95 and list(figures["by"]["subject"]) == ["7"]
    assert obr_train("test", bundle, others, "--json", tmp_path / "t.json") == 2
    assert obr_train("test", bundle, tmp_path / "a.npz", "--json", tmp_path / "t.json", "--overwrite") == 0
    assert figures["seen_people"] == []
    assert json.loads((tmp_path / "t.json").read_text())["seen_people"] == sorted(train | validation)


def test_a_fit_leaves_a_report_and_no_pickle(sequence_bundle):
    files = {path.name for path in sequence_bundle.iterdir()}
    assert files == {"manifest.json", "report.html", "sequence.tflite", "sequence_golden.npz"}
    report = (sequence_bundle / "report.html").read_text()
    assert all(words in report for words in ("Recall of yawning", "Validation, by subject", "Agreement with torch"))


def test_an_interrupted_fit_resumes_and_stops_early(obr_train, tmp_path, monkeypatch, capsys):
    noise = np.random.default_rng(0).normal(size=(300, 48))
    data = write_arrays(tmp_path / "a.npz", features=noise)
    command = (
        "fit",
        data,
        "--out",
        tmp_path / "out",
        "--recipe=mlp",
        "--set=sequence.patience=4",
        "--set=precision=float",
    )

    def interrupt(self, trainer, _):
        if trainer.current_epoch == 2:
            raise OSError("the power is cut")

    with monkeypatch.context() as patch:
        patch.setattr(loop.History, "on_train_epoch_start", interrupt)
        assert obr_train(*command) == 2
    assert not (tmp_path / "out").exists() and "epoch 2:" in capsys.readouterr().out
    assert obr_train(*command) == 0
    printed = capsys.readouterr().out
    assert "epoch 3:" in printed and "epoch 2:" not in printed
    assert 4 < len(read_manifest(tmp_path / "out").metrics["models"]["sequence"]["epochs"]) < 100


def test_two_processes_train_one_bundle(tmp_path):
    data, out = write_arrays(tmp_path / "a.npz"), tmp_path / "out"
    options = "--devices=2", "--set=sequence.epochs=6", "--set=sequence.batch=8", f"--cache={tmp_path}"
    env = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "PYTHONPATH": f"{ROOT}:{ROOT / 'training'}"}
    command = [sys.executable, "-m", "obr_training", "fit", data, "--out", out, *options]
    run = subprocess.run(command, env=env, capture_output=True, text=True, timeout=200)
    assert run.returncode == 0, run.stderr
    assert (run.stdout.count("Training the"), run.stdout.count("Wrote")) == (2, 1)
    assert read_manifest(out).metrics["validation"]["accuracy"] > 0.95


def test_nothing_is_overwritten_unasked(obr_train, copied, tmp_path, capsys):
    data = write_arrays(tmp_path / "a.npz")
    assert obr_train("fit", data, "--out", copied) == 2
    assert "--overwrite" in capsys.readouterr().err
    assert obr_train("fit", data, "--out", tmp_path, "--overwrite") == 2
    assert "holds more than a bundle" in capsys.readouterr().err
    assert (
        obr_train("fit", data, "--out", copied, "--overwrite", "--set=sequence.epochs=1", "--set=precision=float") == 0
    )
    assert read_manifest(copied).classes == ("0", "1", "2")


@pytest.mark.parametrize(
    ("changes", "options", "message"),
    [
        ({"features": np.full((300, 48), np.nan)}, [], "is NaN"),
        ({"offsets": np.arange(16)}, [], "offsets must rise"),
        ({"action": np.array([{}] * 15)}, [], "cannot be used"),
        ({"action": np.zeros(15, int)}, [], "two classes or more"),
        ({"action": np.repeat(np.arange(5), 3)}, [], "No split leaves"),
        ({}, ["--recipe=frame"], "no pictures"),
        ({}, ["--recipe=lstn"], "Did you mean 'lstm'"),
        ({}, ["--set=sequence.blocks=hands"], "no block 'hands'"),
    ],
)
def test_bad_arrays_and_recipes_are_named(obr_train, tmp_path, capsys, changes, options, message):
    assert obr_train("fit", write_arrays(tmp_path / "a.npz", **changes), "--out", tmp_path / "out", *options) == 2
    assert message in capsys.readouterr().err and not (tmp_path / "out").exists()


def test_an_unreadable_picture_is_named(obr_train, tmp_path, capsys):
    cv2.imwrite(str(tmp_path / "good.jpg"), np.zeros((9, 9, 3), np.uint8))
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "good.jpg").read_bytes()[:100])
    (tmp_path / "index.csv").write_text("file;label\ngood.jpg;normal\ncut.jpg;Phone Talk Left\ngone.jpg;normal\n")
    assert obr_train("fit", tmp_path, "--out", tmp_path / "out") == 2
    error = capsys.readouterr().err
    assert "cut.jpg" in error and "gone.jpg" in error and "good.jpg" not in error


@pytest.mark.parametrize(
    ("row", "message"),
    [("call,knitting,1,2", "row 2: there is no class"), ("call,yawning,1,9", "row 2: it ends at 9 s")],
)
def test_labels_are_checked_before_extraction(call_video, tmp_path, capsys, row, message):
    from obr_training.cli import main

    (labels := tmp_path / "sheet.csv").write_text(f"clip,label,start_s,end_s\n{row}\n")
    options = f"--labels={labels}", f"--out={tmp_path / 'out'}", f"--cache={tmp_path / 'cache'}"
    assert main(["fit", str(call_video), *options]) == 2
    assert message in capsys.readouterr().err and not list(tmp_path.glob("cache/*"))
