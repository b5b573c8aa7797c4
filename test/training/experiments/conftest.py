import csv

import numpy as np
import pytest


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
