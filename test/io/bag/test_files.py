from helpers.bags import FRAMES, make, read

from obr_ros.io.bag.files import bag_files


def test_a_split_bag_is_read_in_the_order_of_its_numbers(tmp_path, caplog):
    (bag := tmp_path / "renamed").mkdir()
    for number in range(12):
        part, file = make(tmp_path / str(number), frames=FRAMES[2 * number : 2 * number + 2])
        file.rename(bag / f"drive_{number}.mcap")
    assert read(bag) == list(range(24))
    (part / "metadata.yaml").rename(bag / "metadata.yaml")
    assert read(bag) == list(range(24))
    assert "lacks drive.mcap" in caplog.text


def test_numbered_drives_are_no_split_bag(tmp_path):
    for number in range(2):
        (tmp_path / f"{number}.mcap").touch()
    assert bag_files(tmp_path) == []
