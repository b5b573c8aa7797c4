"""Bundles are fitted once, by the real command, on the drawn drivers."""

import csv
import shutil

import cv2
import numpy as np
import pytest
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
        patch.setitem(EDGE_SIZES, "edge_tiny", (64, (0,)))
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
    for person in range(4):
        for label, behavior in {"Normal": "blink", "sipping": "drinking"}.items():
            (folder / f"p{person}" / label).mkdir(parents=True)
            pose = Story(9, [Act(behavior, 0, 4)]).pose_at(2 if label == "sipping" else 8)
            for shot in range(8):
                look = Look(position=(0.02 * person - 0.03, 0.004 * shot), scale=0.9 + 0.02 * shot)
                cv2.imwrite(str(folder / f"p{person}" / label / f"{shot}.png"), draw(pose, look))
    frame = f"model={tiny_edge}", "cut_mix=0", "size=64", "batch=8", "epochs=4", "rate=0.003"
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
