"""Divides people, before any window is cut, so that no score rests on somebody who was trained on."""

import logging
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from obr_ros.core.errors import ObrError, listed
from obr_ros.io.labels import UNLABELLED
from obr_training.data.dataset import Dataset, Take

log = logging.getLogger(__name__)
TRIES = 200
LEAST_KEPT = 3  # frames of a class that a later part leaves to learn from


@dataclass(frozen=True)
class Split:
    train: Dataset
    validation: Dataset
    test: Dataset

    @property
    def people(self) -> dict[str, list[str]]:
        return {name: sorted(side.subjects - {""}) for name, side in vars(self).items() if side.takes}


def learnable(data: Dataset) -> Dataset:
    """The classes that have frames, and the takes that have labels."""
    data = data.labelled().with_classes()
    if len(data.classes) < 2:
        raise ObrError(f"Training needs two classes or more, and the labels give {', '.join(data.classes) or 'none'}.")
    return data


def split(data: Dataset, validation_share: float, test_share: float, seed: int) -> Split:
    """Of some random splits, the first with the fewest classes and seats missing from a side."""
    if len(data.subjects) == 1 and any(data.subjects) and any(len(take.time_s) > 1 for take in data.takes):
        log.warning("%s", alone(data))
        rest, later = later_part(data, test_share)
        return Split(*later_part(rest, validation_share / (1 - test_share)), later)
    group_of = _grouping(data)
    groups: dict[str, list[Take]] = defaultdict(list)
    for take in data.takes:
        groups[group_of(take)].append(take)
    validation, test = (max(share > 0, round(share * len(groups))) for share in (validation_share, test_share))
    if validation + test >= len(groups):
        raise ObrError(f"{len(groups)} people or recordings are too few to train on some and score on others.")
    seats, people = sorted(data.seats), {name: replace(data, takes=takes) for name, takes in groups.items()}
    has = {name: [*(own.counts > 0), *(seat in own.seats for seat in seats)] for name, own in people.items()}

    def sides(attempt: int) -> list[list[str]]:
        names = random.Random(f"{seed} {attempt}").sample(sorted(groups), len(groups))
        return [names[validation + test :], names[:validation], names[validation : validation + test]]

    def missing(sides: list[list[str]]) -> list[int]:
        return [int(np.sum(~np.any([has[name] for name in side], axis=0))) for side in sides if side]

    best = min(map(sides, range(TRIES)), key=missing)
    result = Split(*(replace(data, takes=[take for name in sorted(side) for take in groups[name]]) for side in best))
    if absent := sorted(data.seats - result.train.seats):
        raise ObrError(f"No split leaves the seat {listed(absent)} to train on. Label it for more people.")
    for name, side in vars(result).items():
        if side.takes and (absent := [data.classes[at] for at in np.flatnonzero(side.counts == 0)]):
            if side is result.train:
                raise ObrError(f"No split leaves {listed(absent)} to train on. Label it for more people.")
            log.warning("The %s split has no %s, so nothing checks how well that is learned.", name, listed(absent))
    return result


def alone(data: Dataset) -> str:
    """What a score on a later part is worth."""
    names = sorted(data.subjects - {""})
    who = f"There is only one person ({names[0]})" if names else "No subject is given, so this counts as one person"
    return (
        f"{who}. The score is for that person alone, tested on a later part of the recording of each class. "
        "Expect less on another day, and far less for anybody else."
    )


def later_part(data: Dataset, share: float) -> tuple[Dataset, Dataset]:
    """The earlier and the later frames of each person's classes. Takes are in order, and are cut where need be."""
    labels = np.concatenate([take.labels for take in data.takes])
    lengths = [len(take.labels) for take in data.takes]
    people = np.repeat(np.unique([take.subject for take in data.takes], return_inverse=True)[1], lengths)
    later = np.zeros(len(labels), bool)
    for person, label in np.unique(np.column_stack([people, labels])[labels != UNLABELLED], axis=0):
        own = np.flatnonzero((people == person) & (labels == label))
        later[own[max(LEAST_KEPT, round((1 - share) * len(own))) :]] = True
    sides: tuple[list[Take], list[Take]] = [], []
    for take, flags in zip(data.takes, np.split(later, np.cumsum(lengths)), strict=False):
        labelled = np.flatnonzero(take.labels != UNLABELLED)
        firsts = labelled[np.diff(flags[labelled].astype(int), prepend=-1) != 0].tolist()
        for first, start, end in zip(firsts, [0, *firsts[1:]], [*firsts[1:], len(flags)], strict=False):
            sides[int(flags[first])].append(part_of(take, start, end))
    return replace(data, takes=sides[0]), replace(data, takes=sides[1])


def part_of(take: Take, start: int, end: int) -> Take:
    pictures = {at - start: take.pictures[at] for at in range(start, end) if at in take.pictures}
    cut = slice(start, end)
    return replace(take, time_s=take.time_s[cut], values=take.values[cut], labels=take.labels[cut], pictures=pictures)


def _grouping(data: Dataset) -> Callable[[Take], str]:
    if len(names := data.subjects) == 1:
        log.warning(
            "%s, so the split is by recording or by picture. The same person may then be on both sides, and the "
            "scores far higher than on a stranger.",
            "No subject is given" if names == {""} else "There is only one subject",
        )
        return lambda take: take.recording
    if "" in names:
        nameless = listed(take.recording for take in data.takes if not take.subject)
        log.warning("These have no subject, and each counts as a person, who may be on both sides: %s.", nameless)
    return lambda take: take.subject or take.recording
