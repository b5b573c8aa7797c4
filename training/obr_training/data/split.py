"""Divides people, before any window is cut, so that no score rests on somebody who was trained on."""

import logging
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from obr_ros.core.errors import ObrError
from obr_training.data.dataset import Dataset, Take, listed

log = logging.getLogger(__name__)
TRIES = 200


@dataclass(frozen=True)
class Split:
    train: Dataset
    validation: Dataset
    test: Dataset


def split(data: Dataset, validation_share: float, test_share: float, seed: int) -> Split:
    """Of some random splits, the first with the fewest classes missing from a side."""
    group_of = _grouping(data)
    groups: dict[str, list[Take]] = defaultdict(list)
    for take in data.takes:
        groups[group_of(take)].append(take)
    validation, test = (max(share > 0, round(share * len(groups))) for share in (validation_share, test_share))
    if validation + test >= len(groups):
        raise ObrError(f"{len(groups)} people or recordings are too few to train on some and score on others.")
    has = {name: replace(data, takes=takes).counts > 0 for name, takes in groups.items()}

    def sides(attempt: int) -> list[list[str]]:
        names = random.Random(f"{seed} {attempt}").sample(sorted(groups), len(groups))
        return [names[validation + test :], names[:validation], names[validation : validation + test]]

    def missing(sides: list[list[str]]) -> list[int]:
        return [int(np.sum(~np.any([has[name] for name in side], axis=0))) for side in sides if side]

    best = min(map(sides, range(TRIES)), key=missing)
    result = Split(*(replace(data, takes=[take for name in sorted(side) for take in groups[name]]) for side in best))
    for name, side in vars(result).items():
        if side.takes and (absent := [data.classes[at] for at in np.flatnonzero(side.counts == 0)]):
            if side is result.train:
                raise ObrError(f"No split leaves {listed(absent)} to train on. Label it for more people.")
            log.warning("The %s split has no %s, so nothing checks how well that is learned.", name, listed(absent))
    return result


def _grouping(data: Dataset) -> Callable[[Take], str]:
    subjects = {take.subject for take in data.takes}
    if len(subjects) == 1:
        log.warning(
            "%s, so the split is by recording or by picture. The same person may then be on both sides, and the "
            "scores far higher than on a stranger.",
            "No subject is given" if subjects == {""} else "There is only one subject",
        )
        return lambda take: take.recording
    if "" in subjects:
        nameless = listed(take.recording for take in data.takes if not take.subject)
        log.warning("These have no subject, and each counts as a person, who may be on both sides: %s.", nameless)
    return lambda take: take.subject or take.recording
