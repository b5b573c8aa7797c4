"""The quick recipe, and what it holds back. teach/test_enroll.py runs it on an enrolment."""

import cv2
from helpers.training import take

from obr_ros.io.demo import Act, Look, Story, draw
from obr_ros.io.manifest import read_manifest
from obr_training.data.dataset import Dataset
from obr_training.quick import hold_back
from obr_training.recipe import RECIPES

TINY = {"model": "test_resnet", "pretrained": False, "size": 64}


def test_three_stills_a_class_make_a_bundle_and_leave_nothing_to_test_on(fit, tmp_path, capsys):
    for label, behavior in {"normal": "talking", "sipping": "drinking"}.items():
        (tmp_path / label).mkdir()
        for shot in range(3):
            image = draw(Story(4, [Act(behavior, 0, 4)]).pose_at(2), Look(scale=0.94 + 0.03 * shot))
            cv2.imwrite(str(tmp_path / label / f"{shot}.png"), image)
    changes = (f"--set=frame.{name}={value}" for name, value in (TINY | {"views": 8}).items())
    bundle = fit(tmp_path, "--recipe=quick", *changes)
    assert "Nothing was left to test on" in capsys.readouterr().out
    assert "Nothing was left to test on" in (bundle / "report.html").read_text()
    metrics = read_manifest(bundle).metrics
    assert "test" not in metrics and metrics["models"]["sequence"]["trials"][-1]["accuracy"] == 1


def test_several_people_are_split_by_person_unless_each_has_a_class_to_themselves():
    held, caveat = hold_back(Dataset(("a", "b"), [take(name, [0, 1] * 5) for name in "pq"]), RECIPES["quick"])
    assert held.counts.tolist() == [5, 5] and f"tested on {held.takes[0].subject}" in caveat
    held, caveat = hold_back(Dataset(("a", "b"), [take("p", [0] * 10), take("q", [1] * 10)]), RECIPES["quick"])
    assert held.counts.tolist() == [3, 3] and "theirs alone" in caveat
