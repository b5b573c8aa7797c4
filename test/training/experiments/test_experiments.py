"""`obr-train experiment`. A worker is slow to import torch, so these train here; test_cluster.py does not."""

import shutil
from concurrent.futures import Executor, Future
from contextlib import nullcontext

import cv2
import numpy as np
import pytest

from obr_training import loop
from obr_training.cli import experiment as command
from obr_training.data.dataset import Dataset, Take
from obr_training.experiments import alerts, measure
from obr_training.experiments.catalogue import WINDOWS
from obr_training.experiments.cost import size_of
from obr_training.experiments.table import averaged, to_markdown
from obr_training.models.sequence import NETWORKS

QUICK = "--set=sequence.epochs=4", "--set=sequence.batch=32", "--set=sequence.rate=0.01", "--set=test_share=0.3"
TINY = "--vary=backbone=edge_tiny", "--vary=size=32", "--set=frame.epochs=1", "--samples=24", "--seeds=1"


class Here(Executor):
    def submit(self, work, /, *args):
        future = Future()
        try:
            future.set_result(work(*args))
        except Exception as error:
            future.set_exception(error)
        return future


@pytest.fixture
def run(obr_train, tiny_edge, tmp_path, monkeypatch):
    monkeypatch.setattr(command, "executor_of", lambda _: nullcontext(Here()))
    return lambda *args: obr_train("experiment", *args, "--out", tmp_path / "out")


@pytest.fixture
def stills(tmp_path):
    for person in range(4):
        for at, label in enumerate(("normal", "drinking")):
            (folder := tmp_path / "stills" / f"driver{person}" / label).mkdir(parents=True)
            for shot in range(4):
                picture = np.random.default_rng([person, shot]).integers(0, 60, (32, 32, 3), np.uint8)
                picture[16 * at : 16 * at + 16] += 150
                cv2.imwrite(str(folder / f"{shot}.png"), picture)
    return tmp_path / "stills"


@pytest.mark.parametrize(("name", "runs"), [("features", 7 * 3 * 3), ("windows", 26 * 3), ("backbones", 3 * 5 * 3)])
def test_the_default_is_the_papers_grid_with_three_seeds(run, capsys, name, runs):
    assert run(name, "demo", "--list") == 0
    assert capsys.readouterr().out.endswith(f"\n{runs} runs\n")
    assert {"10/5/5", "20/20/10", "30/15/30", "40/10/20", "50/50/50"} < set(WINDOWS)


def test_only_the_block_that_holds_the_class_finds_it(run, arrays, table, tmp_path):
    options = "--vary=blocks=pose,face,hands+pose", "--vary=model=mlp", "--vary=window=10/2/5", "--seeds=2", *QUICK
    assert run("features", arrays(shared=3), *options) == 0
    pose, face = table("features")
    assert float(pose["macro_f1"]) > 0.9 and float(face["macro_f1"]) < 0.7
    runs = [float(row["macro_f1"]) for row in table("features_runs") if row["blocks"] == "face"]
    assert (float(face["macro_f1"]), float(face["macro_f1_sd"])) == pytest.approx((np.mean(runs), np.std(runs, ddof=1)))
    page = (tmp_path / "out" / "features.md").read_text()
    assert "| pose | mlp | 10/2/5 |" in page and "no block hands" in page and "--vary=model=mlp" in page
    assert cv2.imread(str(tmp_path / "out" / "features.png")).std() > 0


def test_overlapping_windows_score_what_nobody_could_know(run, arrays, table):
    assert run("leak", arrays(), "--vary=model=mlp_window", "--vary=window=10/2/5", "--seeds=1", *QUICK) == 0
    scores = {row["split"]: float(row["accuracy"]) for row in table("leak")}
    assert scores["windows"] > 0.9 and scores["people"] < 0.65


def test_runs_resume_are_shared_and_follow_the_data(run, arrays, table, tmp_path, monkeypatch, capsys):
    names = "=SUM(1)", "<b>|$_$", "c"
    data, options = arrays(1, names), ("--vary=model=mlp", "--vary=window=10/5/5", "--seeds=2", *QUICK)
    epochs = []

    def count(self, trainer, _):
        epochs.append(trainer.current_epoch)
        if len(epochs) == 7:
            raise OSError("the power is cut")

    monkeypatch.setattr(loop.History, "on_train_epoch_start", count)
    assert run("windows", data, *options) == 2 and not list((tmp_path / "out").iterdir())
    assert run("windows", data, *options) == 0 and "1 of them done before" in capsys.readouterr().out
    assert run("cost", data, *options) == run("classes", data, *options) == 0
    assert epochs == [0, 1, 2, 3, 0, 1, 2, 2, 3]
    assert table("cost")[0]["macro_f1"] == table("windows")[0]["macro_f1"] and float(table("cost")[0]["cpu_ms"]) > 0

    ranked = [float(row["f1"]) for row in table("classes")]
    assert ranked == sorted(ranked, reverse=True) and "'=SUM(1)" in [row["class"] for row in table("classes")]
    assert r"| \<b\>\|\$\_\$ |" in (tmp_path / "out" / "classes.md").read_text()

    assert run("windows", data, *options) == 2 and "--overwrite" in capsys.readouterr().err
    assert run("windows", arrays(2, names), *options, "--overwrite") == 0 and len(epochs) == 9 + 8


def test_a_run_that_fails_stops_no_other(run, arrays, monkeypatch, capsys, caplog):
    def overflow(*_):
        raise RuntimeError("out of memory")

    monkeypatch.setitem(NETWORKS, "lstm", overflow)
    options = "windows", arrays(), "--vary=window=10/10/5", "--seeds=1", *QUICK
    assert run(*options, "--vary=model=lstm,mlp") == 2
    assert "1 of 2 runs failed" in capsys.readouterr().err and "seed=0: out of memory" in caplog.text
    assert run(*options, "--vary=model=mlp") == 0 and "1 of them done before" in capsys.readouterr().out


@pytest.mark.parametrize(("model", "samples", "billions"), [("transformer", 50, 0.21), ("lstm", 40, 0.05)])
def test_operations_are_counted_as_the_paper_has_them(model, samples, billions):
    size = size_of(NETWORKS[model](samples, 48, 79).eval(), np.zeros((samples, 48), np.float32))
    assert size["multiply_adds"] / 1e9 == pytest.approx(billions, abs=0.006)


def test_a_backbone_is_scored_and_timed(run, stills, table):
    assert run("backbones", stills, *TINY) == 0
    (row,) = table("backbones")
    assert float(row["cpu_ms"]) > 0 and 3e5 < int(row["parameters"]) < 4e5 and 0 <= float(row["macro_f1"]) <= 1


def test_int8_is_compared_with_float(run, stills, table):
    assert run("precision", stills, *TINY) == 0
    rows = {row["file"]: row for row in table("precision")}
    assert float(rows["int8"]["megabytes"]) < float(rows["float"]["megabytes"]) / 3
    assert float(rows["float"]["agreement"]) == 1 and len(rows) == 4


def test_alerts_are_scored_on_drives_whose_people_are_not_trained_on(run, stills, table, call_video, tmp_path, capsys):
    (drives := tmp_path / "drives").mkdir()
    shutil.copy(call_video, drives / "driver0.mp4")
    options = stills, *TINY, "--drives", drives, "--set=precision=float"
    (drives / "labels.csv").write_text("clip,label,start_s,end_s\ndriver0.mp4,drinking,2,6\n")
    assert run("gate", *options) == 2 and "no subject for driver0" in capsys.readouterr().err
    (drives / "labels.csv").write_text("clip,subject,label,start_s,end_s\ndriver0.mp4,Driver0,drinking,2,6\n")
    assert run("gate", *options) == 0
    methods = {row["method"]: row for row in table("gate")}
    assert {"paper_gate", "our_gate", "frame_only", "majority_vote", "moving_average"} < methods.keys()
    assert methods["paper_gate"]["events"] == "1"
    assert "driver0 are in the drives" in (tmp_path / "out" / "gate.md").read_text()
    assert run("confounders", *options, "--vary=confounders=classes") == 0
    assert "1 of them done before" in capsys.readouterr().out
    heads = [row["false_per_minute"] for row in table("confounders")]
    assert heads == [methods[each]["false_per_minute"] for each in ("frame_only", "paper_gate")]


def test_without_drives_alerts_are_scored_on_the_test_person_alone(run, drives, table):
    assert run("gate", drives, *TINY, "--set=precision=float") == 0
    assert table("gate")[0]["events"] == "1"  # each of the three people has one


@pytest.mark.parametrize(("use", "counts"), [("left_out", [1, 1]), ("as_normal", [3, 1])])
def test_confounders_are_taken_away(use, counts):
    take = Take("a", "", np.arange(4.0), np.zeros((4, 1), np.float32), np.arange(4))
    data = measure._relabelled(Dataset(("grooming", "eating", "normal", "control_panel"), [take]), use).with_classes()
    assert (data.classes, data.counts.tolist()) == (("normal", "eating"), counts)


def test_a_confounder_counts_as_normal_in_macro_f1():
    counts = [[0, 4, 0, 0], [1, 3, 0, 0], [0, 0, 1, 1]]
    assert alerts._macro_f1({"labelled": ["grooming", "normal", "eating"], "counts": counts}) == pytest.approx(5 / 6)


def test_what_was_not_measured_is_no_zero():
    rows = [{"seed": "0", "recall": None, "f1": 0.5}, {"seed": "1", "recall": None, "f1": 0.7}]
    assert to_markdown(averaged(rows)).endswith("| - | 0.600 ± 0.141 | 2 |")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("leak", [], "stills have none"),
        ("gate", [], "--drives"),
        ("backbones", ["--vary=sise=224"], "Did you mean 'size'"),
        ("backbones", ["--vary=size=big"], "a whole number"),
        ("backbones", ["--vary=backbone=edge_x"], "there is no 'edge_x'"),
        ("backbones", ["--set=frame.size=64"], "--vary size"),
        ("backbones", ["--set=sequence.model=mlp"], "frame model alone"),
        ("backbones", ["--drives=demo"], "score alerts"),
        ("classes", ["--vary=model=fusion"], "Choose from"),
        ("classes", ["--set=test_share=0"], "test_share must be above 0"),
    ],
)
def test_bad_options_are_named(run, stills, capsys, name, options, message):
    assert run(name, stills, *options) == 2 and message in capsys.readouterr().err
