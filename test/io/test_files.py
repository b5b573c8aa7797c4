import pytest

from obr_ros.io.files import written_whole


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(OSError, match="full"), written_whole(tmp_path / "a") as draft:
        draft.write_text("ne")
        raise OSError("full")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"a": b"old"}
