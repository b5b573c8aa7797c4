"""Bundles are fitted once, by the real command, on the drawn drivers."""

import csv
import os
import shutil

import cv2
import numpy as np
import pytest
from helpers.bags import write_bag
from helpers.videos import write_video

from obr_ros.io.demo import Act, Look, Story, draw, frames
from obr_training.cli import main

STRANGER = Look(skin_bgr=(120, 150, 195), position=(0.02, 0.01), scale=0.97)


@pytest.fixture(scope="session")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(scope="session")
def obr_train(cache):
    return lambda *args: main([*map(str, args), "--cache", str(cache)])


@pytest.fixture(scope="session")
def tiny_edge():
    """The edge paper's family with one stage. Conversion takes a fifth of a second for each layer."""
    from obr_training.models.frame import EDGE_SIZES

    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(EDGE_SIZES, "edge_tiny", (64, (1,)))
        yield "edge_tiny"


@pytest.fixture(scope="session")
def fit(obr_train, tmp_path_factory):
    def fit(data, *args):
        out = tmp_path_factory.mktemp("fit") / "bundle"
        assert obr_train("fit", data, "--out", out, "--jobs=1", *args) == 0
        return out

    return fit


@pytest.fixture(scope="session")
def sequence_bundle(fit):
    return fit("demo")


@pytest.fixture(scope="session")
def frame_bundle(fit):
    return fit("demo", "--recipe", "small_frame")


@pytest.fixture(scope="session")
def fused_bundle(fit, tiny_edge, tmp_path_factory):
    """From stills in SUBJECT/CLASS folders, with a class of our own naming."""
    folder = tmp_path_factory.mktemp("stills")
    for person in range(3):
        for label, behavior in {"Normal": "blink", "sipping": "drinking"}.items():
            (folder / f"p{person}" / label).mkdir(parents=True)
            pose = Story(9, [Act(behavior, 0, 4)]).pose_at(2 if label == "sipping" else 8)
            for shot in range(4):
                look = Look(position=(0.02 * person - 0.03, 0.008 * shot), scale=0.9 + 0.04 * shot)
                cv2.imwrite(str(folder / f"p{person}" / label / f"{shot}.png"), draw(pose, look))
    frame = f"model={tiny_edge}", "cut_mix=0", "size=32", "batch=4", "epochs=4", "rate=0.003"
    changes = *(f"frame.{each}" for each in frame), "sequence.epochs=20", "sequence.batch=8"
    return fit(folder, *(f"--set={each}" for each in changes))


@pytest.fixture
def copied(sequence_bundle, tmp_path):
    return shutil.copytree(sequence_bundle, tmp_path / "copy")


@pytest.fixture(scope="session")
def call_video(tmp_path_factory):
    """Somebody who is in no training video is on the phone from 2 s to 6 s."""
    story = Story(6.5, [Act("phone_talk_right", 2, 6)])
    return write_video(tmp_path_factory.mktemp("call") / "call.mp4", frames(story, STRANGER, fps=10))


@pytest.fixture
def arrays(tmp_path):
    """Each sequence has a level of its own, so a stranger's class cannot be known. `shared` adds one for each class."""

    def arrays(shared=0.0, names=("a", "b", "c")):
        rng, action = np.random.default_rng(0), np.tile(np.arange(3), 10)
        levels = rng.normal(size=(30, 48))
        levels[:, :34] += shared * rng.normal(size=(3, 34))[action]  # the pose block
        features = np.repeat(levels, 40, axis=0) + rng.normal(0, 0.05, (1200, 48))
        people = {"subject": np.repeat(np.arange(10), 3), "action": action, "action_names": np.array(names)}
        np.savez(path := tmp_path / "arrays.npz", features=features, offsets=40 * np.arange(31), fps=10, **people)
        return path

    return arrays


@pytest.fixture
def table(tmp_path):
    return lambda name: list(csv.DictReader((tmp_path / "out" / f"{name}.csv").read_text("utf-8").splitlines()))


@pytest.fixture(scope="session")
def drives(tmp_path_factory):
    """Three people drink, in two videos and a bag of images."""
    folder, rows = tmp_path_factory.mktemp("drives"), ["clip,subject,label,start_s,end_s"]
    for at, (clip, write) in enumerate({"ann.mp4": write_video, "bo": write_bag, "cy.mp4": write_video}.items()):
        write(folder / clip, frames(Story(3.5, [Act("drinking", 1, 4)]), Look(scale=0.94 + 0.03 * at), fps=6))
        rows.append(f"{clip},{clip[:2]},drinking,1.2,3.4")
    (folder / "labels.csv").write_text("\n".join(rows))
    return folder


@pytest.fixture
def compiler(tmp_path, monkeypatch):
    """A stand-in for the Edge TPU's, which prints the log that it is given."""

    def install(log):
        script = tmp_path / "edgetpu_compiler"
        script.write_text(f"#!/bin/sh\ncp model.tflite model_edgetpu.tflite\ncat <<END\n{log}END\n")
        script.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")

    return install
