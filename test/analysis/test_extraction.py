from obr_ros import load_settings
from obr_ros.analysis import extraction
from obr_ros.io.bag import cdr
from obr_ros.io.recording import open_recording


def test_a_resumed_run_keeps_its_count_of_occupants(nap_video):
    done = extraction.Progress(90, usable=True, occupants={"driver": 7})
    (batch,) = extraction.extract(open_recording(nap_video), load_settings(), done)
    assert [number for number, _ in batch] == list(range(90, 100))
    assert {cdr.deserialize(message, cdr.FEATURES).seats[0].occupant for _, message in batch} == {7}
