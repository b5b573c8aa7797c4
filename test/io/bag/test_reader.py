import re
import shutil
import sqlite3
from contextlib import suppress

import pytest
from helpers.bags import FRAMES, cut_off, make, read
from hypothesis import given
from hypothesis import strategies as st

from obr_ros import ObrError
from obr_ros.io.bag import mcap_file
from obr_ros.io.recording import open_recording

KINDS = [
    *(("mcap", mode) for mode in ("", "storage", "message", "file")),
    *(("sqlite3", mode) for mode in ("", "message", "file")),
    *(("ros1", mode) for mode in ("", "lz4")),
]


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


@pytest.mark.parametrize("name", ["x.mcap", "x.db3", "x.bag", "x.db3.zstd"])
@pytest.mark.parametrize("content", [b"", b"hello" * 100])
def test_what_is_not_a_bag_is_named(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ObrError, match=f"{name} .*no message"):
        open_recording(tmp_path / name)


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


def test_a_file_with_no_index_is_counted_once_until_it_changes(tmp_path, monkeypatch):
    _, file = make(tmp_path)
    cut_off(file, 0.6)
    frames = open_recording(file).frames
    with monkeypatch.context() as patch:
        patch.delattr(mcap_file, "records")
        assert open_recording(file).frames == frames
    cut_off(file, 0.5)
    assert open_recording(file).frames < frames
