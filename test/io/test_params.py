import pytest

from obr_ros import ObrError, load_settings
from obr_ros.io.params import parse_pairs


@pytest.mark.parametrize(
    "text",
    [
        "/**:\n  ros__parameters:\n    eyes_closed:\n      hold_s: 2\n",
        "/**/alerts:\n  ros__parameters:\n    eyes_closed.hold_s: 2.0\nplanner:\n  ros__parameters:\n    speed: 3\n",
        "cab:\n  alerts:\n    ros__parameters: {eyes_closed.hold_s: '2', use_sim_time: true}\n",
        "\ufeffeyes_closed:\r\n  hold_s: 2\r\n",
    ],
)
def test_parameter_files_as_people_write_them(tmp_path, text):
    (tmp_path / "p.yaml").write_bytes(text.encode())
    assert load_settings(tmp_path / "p.yaml").changes == {"eyes_closed.hold_s": 2.0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("eyes_closed: {hold: 2}", "Did you mean 'eyes_closed.hold_s'"),
        ("eyes_closed: {hold_s: 200}", "from 0 to 60 s"),
        ("eyes_closed:\n  hold_s: 1,5", "must be a number"),
        ("eyes_closed: {hold_s: .nan}", "must be a number"),
        ("eyes_closed: {hold_s: true}", "must be a number"),
        ("eyes_closed: {severity: high}", "notice, warning, critical"),
        ("eyes_closed: {threshold: 0.5}", "release_threshold must be at most"),
        ("camera: {width: 640.5}", "whole number"),
        ("yawning: {hold_s: 2}\nyawning: {enabled: no}", "line 2 repeats 'yawning'"),
        ("monitor:\n  ros__parameters: {source: demo}", "nothing for our nodes"),
        ("/**:\n  ros__parameters:\n  source: demo", "Indent"),
        ("source: [", "p.yaml"),
        ("just words", "name: value"),
    ],
)
def test_a_wrong_file_says_what_is_right(tmp_path, text, message):
    (tmp_path / "p.yaml").write_text(text)
    with pytest.raises(ObrError, match=message):
        load_settings(tmp_path / "p.yaml")


def test_pairs_win_over_profiles():
    changes = parse_pairs(["yawning.hold_s=2", "eyes_off_road.behaviors:=[look_down, look_left]"])
    settings = load_settings("paper", changes=changes)
    assert (settings.strict_gate, settings.yawning.hold_s) == (True, 2.0)
    assert settings.eyes_off_road.behaviors == ("look_down", "look_left")


def test_an_unknown_profile_names_the_nearest():
    with pytest.raises(ObrError, match="Did you mean 'paper'"):
        load_settings("papers")
