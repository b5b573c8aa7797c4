"""Small made-up datasets, and what the stand-in for the Edge TPU's compiler prints."""

import numpy as np

from obr_training.data.dataset import OUR_COLUMNS, Dataset, Take
from obr_training.data.samples import Samples

COMPILER_LOG = """Edge TPU Compiler version 16.0.384591198
Number of Edge TPU subgraphs: 1
Total number of operations: 9

Operator                       Count      Status

CONV_2D                        5          Mapped to Edge TPU
ADD                            3          Mapped to Edge TPU
{}
Compilation succeeded!
"""


def take(subject, labels, recording="drive", **more):
    values = np.random.default_rng(0).normal(size=(len(labels), len(OUR_COLUMNS.names))).astype(np.float32)
    return Take(recording, subject, np.arange(len(labels)) / 10, values, np.array(labels), **more)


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


class Given(Samples):
    def __init__(self, inputs, labels):
        super().__init__(Dataset(("common", "rare"), []), ((0, 0, label) for label in labels))
        self.inputs = inputs

    def __getitem__(self, index):
        return self.inputs[index], self.labels[index]

    def measured(self, index):
        return True
