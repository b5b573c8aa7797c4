import logging
from pathlib import Path

import pytest
from helpers.training import take

from obr_ros.core.errors import ObrError
from obr_training.data.dataset import Dataset
from obr_training.data.split import later_part, split


def test_nobody_is_on_two_sides_and_a_missing_class_is_named(caplog):
    takes = [take(f"p{at % 6}", [0, 1], f"r{at}") for at in range(18)] + [take("p0", [2])]
    sides = vars(split(Dataset(("a", "b", "rare"), takes), 0.2, 0.2, seed=3)).values()
    people = [{each.subject for each in side.takes} for side in sides]
    assert sum(map(len, people)) == len(set.union(*people)) == 6 and "p0" in people[0]
    assert "The validation split has no rare" in caplog.text


def test_with_no_subject_the_split_is_by_recording_and_says_so(caplog):
    caplog.set_level(logging.WARNING)
    sides = split(Dataset(("a",), [take("", [0], f"r{at % 4}") for at in range(8)]), 0.25, 0, seed=0)
    assert len({each.recording for each in sides.validation.takes}) == 1 and len(sides.train.takes) == 6
    assert "same person may then be on both sides" in caplog.text


def test_the_later_part_of_each_class_is_cut_off_with_its_pictures():
    labels, pictures = [-1, *[0] * 10, -1, *[1] * 10, 2, 2, 2], {at: Path(f"{at}.jpg") for at in range(25)}
    data = Dataset(("a", "b", "c"), [take("p", labels, pictures=pictures)])
    earlier, later = later_part(data, 0.3)
    assert (earlier.counts.tolist(), later.counts.tolist()) == ([7, 7, 3], [3, 3, 0])
    assert [each.pictures[0].stem for each in later.takes] == ["8", "19"]
    assert [round(10 * each.time_s[0]) for each in later.takes] == [8, 19]


def test_every_recipe_scores_a_lone_person_on_a_later_part(caplog):
    sides = split(Dataset(("a", "b"), [take("p", [0] * 10), take("p", [1] * 10)]), 0.2, 0.2, 0)
    assert [[len(each.time_s) for each in side.takes] for side in vars(sides).values()] == [[6, 6], [2, 2], [2, 2]]
    assert "for that person alone" in caplog.text


def test_every_labelled_seat_is_trained_on():
    takes = [take(name, [0, 1]) for name in "abc"] + [take("d", [0, 1], seat="passenger")]
    for seed in range(8):
        assert split(Dataset(("x", "y"), takes), 0.25, 0.25, seed).train.seats == {"driver", "passenger"}
    with pytest.raises(ObrError, match="No split leaves the seat"):
        split(Dataset(("x", "y"), takes[2:]), 0.25, 0, seed=0)
