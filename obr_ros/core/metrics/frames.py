"""How well each frame's class is recognised. The scores equal scikit-learn's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

UNKNOWN = -1  # predicted for a frame with no score. It is wrong whatever the label.


def predict(scores: NDArray[Any]) -> NDArray[np.intp]:
    """The likeliest class of each row of frames x classes."""
    known = ~np.isnan(scores)
    return np.where(known.any(axis=1), np.where(known, scores, -np.inf).argmax(axis=1), UNKNOWN)


@dataclass(frozen=True)
class Confusion:
    classes: tuple[str, ...]
    counts: NDArray[np.int64]  # labelled x predicted, with a last column for UNKNOWN

    @classmethod
    def of(cls, classes: Sequence[str], labelled: ArrayLike = (), predicted: ArrayLike = ()) -> "Confusion":
        """From each frame's indices into `classes`."""
        counts = np.zeros((len(classes), len(classes) + 1), np.int64)
        np.add.at(counts, (np.asarray(labelled, np.intp), np.asarray(predicted, np.intp)), 1)
        return cls(tuple(classes), counts)

    def __add__(self, other: "Confusion") -> "Confusion":
        assert self.classes == other.classes
        return Confusion(self.classes, self.counts + other.counts)

    def summary(self) -> dict[str, Any]:
        """Ready for JSON. It covers the classes that are labelled or predicted; with no frames, scores are None."""
        used = np.flatnonzero(self.counts.sum(axis=1) + self.counts.sum(axis=0)[:-1])
        counts = self.counts[used][:, [*used, UNKNOWN]]
        right, support, predicted = counts.diagonal(), counts.sum(axis=1), counts.sum(axis=0)[:-1]
        precision, recall = right / np.maximum(predicted, 1), right / np.maximum(support, 1)
        f1 = 2 * right / (support + predicted)
        frames = int(support.sum())
        names = [self.classes[index] for index in used]
        columns = {"precision": precision, "recall": recall, "f1": f1, "frames": support}
        return {
            "frames": frames,
            "unknown_frames": int(counts[:, UNKNOWN].sum()),
            "accuracy": float(right.sum() / frames) if frames else None,
            "balanced_accuracy": float(recall[support > 0].mean()) if frames else None,
            "macro_f1": float(f1.mean()) if frames else None,
            "weighted_f1": float(f1 @ support / frames) if frames else None,
            "per_class": {name: {each: columns[each][at].item() for each in columns} for at, name in enumerate(names)},
            "confusion": {"labelled": names, "predicted": [*names, "(unknown)"], "counts": counts.tolist()},
        }
