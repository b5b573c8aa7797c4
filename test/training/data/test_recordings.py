"""Videos and bags as DATA."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np
import pytest
from helpers.bags import write_bag

from obr_ros.cli import main as obr
from obr_ros.core.errors import ObrError
from obr_ros.core.settings import Settings
from obr_ros.io.demo import Story, frames
from obr_training.cli import main
from obr_training.cli.arguments import make_parser
from obr_training.cli.options import reading_of, source_of
from obr_training.data.pictures import Pictures
from obr_training.data.reading import Reading
from obr_training.data.source import find_source
from obr_training.data.workers import workers
from obr_training.recipe import FrameRecipe
from obr_training.scoring import score


def parsed(data, *options):
    return make_parser().parse_args(["fit", str(data), "--out=unused", *options])


def test_a_bag_of_features_gives_the_takes_that_its_video_gives(call_video, tmp_path):
    assert obr(["analyze", str(call_video), "--out", str(tmp_path), "--cache", str(tmp_path)]) == 0
    sheet = tmp_path / "sheet.csv"
    sources, takes = [find_source(str(path)) for path in (call_video, tmp_path / "call" / "topics.mcap")], []
    with workers(1) as executor:
        for source in sources:
            sheet.write_text(f"clip,label,start_s,end_s\n{source.path.name},Knitting,2,6\n")
            data = source.read(Reading(Settings(), tmp_path, executor, True, False, [sheet], ["knitting"]))
            takes += data.with_classes().takes
    assert [source.kind for source in sources] == ["recordings", "features"]
    np.testing.assert_array_equal(takes[0].values, takes[1].values)
    assert takes[0].labels.tolist() == takes[1].labels.tolist() == [0] * 20 + [1] * 40 + [0] * 5


def test_named_labels_make_a_folder_one_of_recordings(call_video, tmp_path):
    shutil.copy(call_video, tmp_path)
    cv2.imwrite(str(tmp_path / "cover.jpg"), np.zeros((9, 9, 3), np.uint8))
    assert source_of(parsed(tmp_path, "--labels=drafts.csv")).kind == "recordings"


def test_a_bag_brings_its_wheel_side_unless_the_user_names_one(call_video, cache, tmp_path):
    options = f"--out={tmp_path / 'drives'}", f"--cache={cache}", "--set=seats.wheel_side=right"
    assert obr(["analyze", str(call_video), *options]) == 0
    (folder := tmp_path / "data").mkdir()
    shutil.copy(tmp_path / "drives" / "call" / "topics.mcap", folder / "bag.mcap")
    (folder / "labels.csv").write_text("clip,label,start_s,end_s\nbag.mcap,phone_talk_right,2,6\n")
    (left := tmp_path / "left.yaml").write_text("seats: {wheel_side: left}")

    def wheel_side(*options):
        args = parsed(folder, f"--cache={cache}", *options)
        with ThreadPoolExecutor(1) as executor:
            return source_of(args).read(replace(reading_of(args, executor), pictures=False)).wheel_side

    assert (wheel_side(), wheel_side(f"--params={left}")) == ("right", "left")
    shutil.copy(call_video, folder)
    (folder / "labels.csv").write_text("clip,label,start_s,end_s\nbag.mcap,normal,0,1\ncall.mp4,normal,0,1\n")
    with pytest.raises(ObrError, match="call has the wheel on the left, and bag on the right"):
        wheel_side()


@pytest.mark.parametrize(
    ("row", "message"),
    [("call,knitting,1,2", "row 2: there is no class"), ("call,yawning,1,9", "row 2: it ends at 9 s")],
)
def test_labels_are_checked_before_extraction(call_video, tmp_path, capsys, row, message):
    (labels := tmp_path / "sheet.csv").write_text(f"clip,label,start_s,end_s\n{row}\n")
    options = f"--labels={labels}", f"--out={tmp_path / 'out'}", f"--cache={tmp_path / 'cache'}"
    assert main(["fit", str(call_video), *options]) == 2
    assert message in capsys.readouterr().err and not list(tmp_path.glob("cache/*"))


def test_bags_of_images_give_pictures_and_one_person_however_spelt(tmp_path):
    for name in "ab":
        write_bag(tmp_path / name, frames(Story(1), fps=10))
    sheet = "clip,subject,light,label,start_s,end_s\na,Ann,day,yawning,0.5,1\nb,ann,night,normal,0,1\n"
    (tmp_path / "labels.csv").write_text(sheet)
    with ThreadPoolExecutor(1) as executor:
        data = find_source(str(tmp_path)).read(Reading(Settings(), tmp_path / ".cache", executor, landmarks=False))
    pictures = Pictures(data.with_classes(), FrameRecipe(size=32, crop="picture", step_s=0))
    assert pictures.labels.tolist() == [0] * 5 + [1] * 5 + [0] * 10
    by = score(lambda _: np.array([1.0, 0.0]), pictures)["by"]
    assert list(by["subject"]) == ["Ann"] and [each["accuracy"] for each in by["light"].values()] == [0.5, 1]
