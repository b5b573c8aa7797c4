import re
import shutil
import sqlite3
from contextlib import suppress

import numpy as np
import pytest
from helpers.bags import START_S, cut_off, write_bag
from hypothesis import given
from hypothesis import strategies as st

from obr_ros import ObrError
from obr_ros.io.bag.files import bag_files
from obr_ros.io.recording import open_recording
from obr_ros.io.source import Source, parse_source

NOISE = np.random.default_rng(0).integers(256, size=(100, 60, 80, 3), dtype=np.uint8)
FRAMES = [(number / 20, image) for number, image in enumerate(NOISE)]
KINDS = [
    *(("mcap", mode) for mode in ("", "storage", "message", "file")),
    *(("sqlite3", mode) for mode in ("", "message", "file")),
    *(("ros1", mode) for mode in ("", "lz4")),
]


def make(folder, storage="mcap", compression="", frames=FRAMES, **options):
    """The bag, and its one file."""
    path = folder / ("drive.bag" if storage == "ros1" else "drive")
    write_bag(path, frames, storage, compression, jpeg=False, **options)
    return path, path if storage == "ros1" else next(path.glob("drive.*"))


def read(path, topic=""):
    """The numbers of the frames that come out, each checked against what went in."""
    pictures = list(open_recording(path, topic).pictures())
    numbers = [round((picture.time_s - START_S) * 20) for picture in pictures]
    assert all(np.array_equal(picture.load(), NOISE[number]) for picture, number in zip(pictures, numbers, strict=True))
    return numbers


@pytest.mark.parametrize(("storage", "compression"), [*KINDS, ("ros1", "bz2")])
def test_every_kind_reads_as_a_folder_with_no_metadata_and_as_a_bare_file(tmp_path, caplog, storage, compression):
    bag, file = make(tmp_path, storage, compression)
    assert read(bag) == read(file) == list(range(100))
    (tmp_path / "drive" / "metadata.yaml").unlink(missing_ok=True)
    assert read(bag) == list(range(100))
    assert open_recording(bag).frames == 100
    assert not caplog.text


@pytest.mark.parametrize(("storage", "compression"), KINDS)
def test_a_cut_off_bag_gives_what_is_left_and_states_the_loss(tmp_path, caplog, storage, compression):
    bag, file = make(tmp_path, storage, compression)
    cut_off(file, 0.6)
    numbers = read(bag)
    assert 50 <= len(numbers) <= 60
    assert numbers == list(range(len(numbers)))
    assert f"{file} is cut off" in caplog.text
    span_s = re.search(rf"read {len(numbers)} messages of /cabin/image, over (\S+) s", caplog.text)[1]
    assert float(span_s) == pytest.approx(numbers[-1] / 20, abs=0.06)
    assert read(file) == numbers


def test_a_damaged_chunk_loses_only_itself(tmp_path, caplog):
    bag, file = make(tmp_path, "mcap", "storage", FRAMES * 3)
    data = file.read_bytes()
    second = data.index(b"\x28\xb5\x2f\xfd", 2**20)
    file.write_bytes(data[:second] + b"oops" + data[second + 4 :])
    numbers = read(bag)
    assert (len(numbers), numbers[-1]) == (300 - 73, 99)
    assert "has damaged chunks" in caplog.text


def test_messages_still_in_the_write_ahead_log_are_read(tmp_path):
    _, file = make(tmp_path, "sqlite3", frames=FRAMES[:5])
    recorder = sqlite3.connect(file, isolation_level=None)
    recorder.execute("PRAGMA journal_mode=WAL")
    recorder.execute("INSERT INTO messages (topic_id, timestamp, data) SELECT topic_id, timestamp, data FROM messages")
    shutil.copytree(file.parent, tmp_path / "cut")
    recorder.close()
    assert len(read(tmp_path / "cut" / file.name)) == 10


def test_a_split_bag_is_read_in_the_order_of_its_numbers(tmp_path, caplog):
    (bag := tmp_path / "renamed").mkdir()
    for number in range(12):
        part, file = make(tmp_path / str(number), frames=FRAMES[2 * number : 2 * number + 2])
        file.rename(bag / f"drive_{number}.mcap")
    assert read(bag) == list(range(24))
    (part / "metadata.yaml").rename(bag / "metadata.yaml")
    assert read(bag) == list(range(24))
    assert "lacks drive.mcap" in caplog.text


def test_several_cameras_are_listed_and_never_guessed(tmp_path):
    bag, _ = make(tmp_path, topics=("/cabin/image", "/road/image", "/obr/overlay"))
    with pytest.raises(ObrError, match=r"--topic:\n  /cabin/image .*100 messages\)\n  /road/image [^\n]*$"):
        open_recording(bag)
    with pytest.raises(ObrError, match="Did you mean '/cabin/image'"):
        open_recording(bag, "/cabin/imag")
    assert len(read(bag, "road/image")) == 100
    assert parse_source(f"{bag}:/road/image") == Source("bag", str(bag), "/road/image")


def test_zero_stamps_give_way_to_the_time_of_receipt_unless_they_count_from_there(tmp_path):
    assert read(make(tmp_path / "none", stamp=lambda _: 0)[0]) == list(range(100))
    simulated = open_recording(make(tmp_path / "simulated", stamp=lambda time_s: time_s)[0])
    assert [picture.time_s for picture in simulated.pictures()][:3] == [0, 0.05, 0.1]


@pytest.mark.parametrize("name", ["x.mcap", "x.db3", "x.bag", "x.db3.zstd"])
@pytest.mark.parametrize("content", [b"", b"hello" * 100])
def test_what_is_not_a_bag_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ObrError, match=f"{name} .*no message"):
        open_recording(tmp_path / name)


@pytest.mark.parametrize("storage", ["mcap", "sqlite3"])
def test_rosbag2s_own_split_bags_list_their_topics(data, tmp_path, storage):
    shutil.copytree(data / "rosbags" / storage / "wbag", tmp_path / "wbag", ignore=shutil.ignore_patterns("*.yaml"))
    with pytest.raises(ObrError, match=r"no camera images(.|\n)*AAA \(std_msgs/msg/String, 804 messages\)"):
        open_recording(tmp_path / "wbag")


def test_numbered_drives_are_no_split_bag(tmp_path):
    for number in range(2):
        (tmp_path / f"{number}.mcap").touch()
    assert bag_files(tmp_path) == []


@pytest.fixture(scope="module", params=[("mcap", ""), ("mcap", "message"), ("sqlite3", ""), ("ros1", "")], ids="-".join)
def small_bag(request, tmp_path_factory):
    frames = [(time_s, image[:4, :4]) for time_s, image in FRAMES[:3]]
    _, file = make(tmp_path_factory.mktemp("bag"), *request.param, frames=frames)
    return file, file.read_bytes()


@given(st.randoms(use_true_random=True), st.sampled_from([b"\0", b"\x7f", b"\xff" * 4]))
def test_any_damage_gives_pictures_or_a_clear_error(small_bag, random, junk):
    file, data = small_bag
    at = random.choice([at for at, byte in enumerate(data) if byte not in b"\0 "])
    file.write_bytes(data[:at] + junk + data[at + len(junk) :])
    with suppress(ObrError):
        assert all(picture.load().shape[2:] == (3,) for picture in open_recording(file).pictures())
