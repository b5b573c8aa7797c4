"""Each page's `obr-train` commands, typed in order into a folder with the files that the manual speaks of.

The drawn driver stands in for the camera. Options are added that make each command small.
"""

import shutil

import pytest
from helpers.manual import pages_with
from helpers.training import COMPILER_LOG
from helpers.videos import write_video

from obr_ros.io.demo import Act, Story, frames
from obr_ros.io.manifest import read_manifest
from obr_training.cli import main
from obr_training.cli.arguments import make_parser

ABSENT_DATA = ("msr_daily_activity.npz", "statefarm/index.csv")  # their commands are checked, and not run
BRIEF_FIT = (
    *("precision=float", "frame.size=32", "frame.epochs=1"),
    *("sequence.epochs=1", "sequence.span_s=0.5", "sequence.samples=2"),
)


@pytest.fixture
def desk(drives, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(drives, "drives")
    for name in ABSENT_DATA:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (others := tmp_path / "other_drives").mkdir()
    write_video(others / "di.mp4", frames(Story(1, [Act("drinking", 0, 2)]), fps=6))
    (others / "labels.csv").write_text("clip,subject,label,start_s,end_s\ndi.mp4,di,drinking,0,1\n")
    return tmp_path


def small(args, cache):
    """The options to add."""
    if args.command == "enroll":
        return "--seconds=1", "--countdown=1", f"--behaviors={args.behaviors or 'yawning'}"
    if args.command == "suggest":
        return "--siglip=none", f"--cache={cache}"
    if args.command == "experiment" and args.data in (name.partition("/")[0] for name in ABSENT_DATA):
        return ("--list",)
    changes = []
    if args.command == "fit":
        changes += BRIEF_FIT
        if args.data == "cabin":
            changes += "frame.model=test_resnet", "frame.pretrained=false", "frame.views=4"
        elif args.labels:  # that they are read is all that is new here
            changes += "frame.model=none", "sequence.model=mlp"
        elif (args.data, args.recipe) == ("drives/", "default"):
            changes.append("frame.model=edge_tiny")
    places = (f"--cache={cache}", "--jobs=1") if "data" in args else ()
    return *places, *(f"--set={change}" for change in changes)


@pytest.mark.parametrize("page", pages_with("obr-train"), ids=str)
def test_the_commands_work(page, desk, cache, tiny_edge, compiler, request):
    for _, *words in page.commands("obr-train"):
        print("$ obr-train", *words)
        args = make_parser().parse_args(words := ["demo" if word == "/dev/video0" else word for word in words])
        if args.command == "compile":
            shutil.copytree(request.getfixturevalue("sequence_bundle"), args.bundle)
            compiler(COMPILER_LOG.format(""))
        assert main([*words, *small(args, cache)]) == 0
        if args.command == "fit":
            assert "normal" in read_manifest(args.out).classes and (args.out / "report.html").is_file()
