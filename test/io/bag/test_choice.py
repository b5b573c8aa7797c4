import shutil

import pytest
from helpers.bags import make, read

from obr_ros import ObrError
from obr_ros.io.recording import open_recording
from obr_ros.io.source import Source, parse_source


def test_several_cameras_are_listed_and_never_guessed(tmp_path):
    bag, _ = make(tmp_path, topics=("/cabin/image", "/road/image", "/obr/overlay"))
    with pytest.raises(ObrError, match=r"--topic:\n  /cabin/image .*100 messages\)\n  /road/image [^\n]*$"):
        open_recording(bag)
    with pytest.raises(ObrError, match="Did you mean '/cabin/image'"):
        open_recording(bag, "/cabin/imag")
    assert len(read(bag, "road/image")) == 100
    assert parse_source(f"{bag}:/road/image") == Source("bag", str(bag), "/road/image")


@pytest.mark.parametrize("storage", ["mcap", "sqlite3"])
def test_rosbag2s_own_split_bags_list_their_topics(data, tmp_path, storage):
    shutil.copytree(data / "rosbags" / storage / "wbag", tmp_path / "wbag", ignore=shutil.ignore_patterns("*.yaml"))
    with pytest.raises(ObrError, match=r"no camera images(.|\n)*AAA \(std_msgs/msg/String, 804 messages\)"):
        open_recording(tmp_path / "wbag")
