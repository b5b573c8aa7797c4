import pytest
from helpers.videos import raised, watch

from obr_ros import Monitor, ObrError, load_settings
from obr_ros.io.demo import Act, Story, frames

STARING = Story(5, [Act("look_left", -1, 6)])


def test_a_saved_calibration_knows_the_road_from_the_first_frame(tmp_path):
    monitor, file = Monitor(), tmp_path / "cab" / "calibration.json"
    with pytest.raises(ObrError, match="Nobody is learned yet"):
        monitor.save_calibration(file)
    for time_s, image in frames(Story(11), fps=10):
        state = monitor.process(image, time_s).state
    assert state.seats[0].calibration == 1
    assert monitor.save_calibration(file) == ["driver"]

    assert raised(watch(frames(STARING, fps=10))) == []
    assert [alert.kind for alert in raised(watch(frames(STARING, fps=10), **{"calibration.file": str(file)}))] == [
        "eyes_off_road"
    ]

    monitor.reset_calibration()
    time_s, image = next(frames(STARING))
    assert monitor.process(image, 11.0).state.seats[0].calibration < 0.1


@pytest.mark.parametrize(
    ("text", "message"), [("[1, 2", "not a calibration"), ('{"format_version": 2}', "needs a later obr_ros")]
)
def test_a_wrong_file_is_named(tmp_path, text, message):
    (tmp_path / "c.json").write_text(text)
    with pytest.raises(ObrError, match=rf"c\.json: .*{message}"):
        load_settings(changes={"calibration.file": str(tmp_path / "c.json")})
