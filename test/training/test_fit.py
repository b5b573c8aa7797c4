"""`obr-train fit` and `obr-train test`"""

import json
import os
import subprocess
import sys

import numpy as np
from helpers.ros import ROOT
from helpers.training import write_arrays

from obr_ros.io.manifest import read_manifest
from obr_training import loop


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
