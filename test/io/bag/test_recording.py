from helpers.bags import make, read

from obr_ros.io.recording import open_recording


def test_zero_stamps_give_way_to_the_time_of_receipt_unless_they_count_from_there(tmp_path):
    assert read(make(tmp_path / "none", stamp=lambda _: 0)[0]) == list(range(100))
    simulated = open_recording(make(tmp_path / "simulated", stamp=lambda time_s: time_s)[0])
    assert [picture.time_s for picture in simulated.pictures()][:3] == [0, 0.05, 0.1]
