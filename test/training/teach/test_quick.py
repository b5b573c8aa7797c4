"""The quick recipe, and what it holds back. test_enroll.py runs it on an enrolment."""

from pathlib import Path

import cv2
import numpy as np
import torch

from obr_ros.io.demo import Act, Look, Story, draw
from obr_ros.io.manifest import read_manifest
from obr_training.data.dataset import Dataset, Take
from obr_training.data.split import later_part, split
from obr_training.models.frozen import FrozenFrame, solve
from obr_training.quick import hold_back
from obr_training.recipe import RECIPES, FrameRecipe

TINY = {"model": "test_efficientnet", "pretrained": False, "size": 64}


def take(subject, labels):
    pictures = {at: Path(f"{at}.jpg") for at in range(len(labels))}
    return Take(subject, subject, np.arange(len(labels)) / 10, np.zeros((len(labels), 1)), np.array(labels), pictures)


def test_three_stills_a_class_make_a_bundle_and_leave_nothing_to_test_on(fit, tmp_path, capsys):
    for label, behavior in {"normal": "talking", "sipping": "drinking"}.items():
        (tmp_path / label).mkdir()
        for shot in range(3):
            image = draw(Story(4, [Act(behavior, 0, 4)]).pose_at(2), Look(scale=0.94 + 0.03 * shot))
            cv2.imwrite(str(tmp_path / label / f"{shot}.png"), image)
    changes = (f"--set=frame.{name}={value}" for name, value in (TINY | {"views": 8}).items())
    bundle = fit(tmp_path, "--recipe=quick", "--jobs=1", *changes)
    assert "Nothing was left to test on" in capsys.readouterr().out
    assert "Nothing was left to test on" in (bundle / "report.html").read_text()
    metrics = read_manifest(bundle).metrics
    assert "test" not in metrics and metrics["models"]["sequence"]["trials"][-1]["accuracy"] == 1


def test_the_later_part_of_each_class_is_cut_off_with_its_pictures():
    data = Dataset(("a", "b", "c"), [take("p", [-1, *[0] * 10, -1, *[1] * 10, 2, 2, 2])])
    earlier, later = later_part(data, 0.3)
    assert (earlier.counts.tolist(), later.counts.tolist()) == ([7, 7, 3], [3, 3, 0])
    assert [each.pictures[0].stem for each in later.takes] == ["8", "19"]
    assert [round(10 * each.time_s[0]) for each in later.takes] == [8, 19]


def test_every_recipe_scores_a_lone_person_on_a_later_part(caplog):
    sides = split(Dataset(("a", "b"), [take("p", [0] * 10), take("p", [1] * 10)]), 0.2, 0.2, 0)
    assert [[len(each.time_s) for each in side.takes] for side in vars(sides).values()] == [[6, 6], [2, 2], [2, 2]]
    assert "for that person alone" in caplog.text


def test_several_people_are_split_by_person_unless_each_has_a_class_to_themselves():
    held, caveat = hold_back(Dataset(("a", "b"), [take(name, [0, 1] * 5) for name in "pq"]), RECIPES["quick"])
    assert held.counts.tolist() == [5, 5] and f"tested on {held.takes[0].subject}" in caveat
    held, caveat = hold_back(Dataset(("a", "b"), [take("p", [0] * 10), take("q", [1] * 10)]), RECIPES["quick"])
    assert held.counts.tolist() == [3, 3] and "theirs alone" in caveat


def test_the_landmarks_decide_what_the_picture_cannot():
    torch.manual_seed(0)
    frame, labels = FrozenFrame(FrameRecipe(**TINY), 2), torch.arange(60) % 2
    pictures, landmarks = torch.randn(60, 64, 64, 3), torch.randn(60, 1, 4) * 0.2
    landmarks[:, 0, 0] += 4 * labels
    fusion = solve(frame, frame.features(pictures[:40]), landmarks[:40], labels[:40])
    scores = fusion(torch.cat([landmarks, frame(pictures).log_softmax(1)[:, None]], dim=2)).softmax(1)
    assert (scores[torch.arange(60), labels][40:] > 0.75).all()
