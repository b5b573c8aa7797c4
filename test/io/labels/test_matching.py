import pytest
from helpers.labels import HEADER

from obr_ros.core.errors import ObrError
from obr_ros.io.labels import match_clips, match_columns


def test_a_clip_finds_its_recording_or_says_why_not(read):
    def match(*clips, among):
        matched, missing = match_clips(read(HEADER + "".join(f"{each},eating,0,1\n" for each in clips)), among)
        return list(matched), missing

    two = {"mon/a": 9, "tue/a": 9}
    assert match(r"D:\video\tue\A.MP4", "b.mp4", among=two) == (["tue/a"], ["b.mp4"])
    with pytest.raises(ObrError, match=r"'a\.mp4' may be mon/a or tue/a"):
        match("a.mp4", among=two)
    with pytest.raises(ObrError, match="both fit the recording 'a'"):
        match("mon/a.mp4", "tue/a.mp4", among={"a": 9})
    unnamed = read("label,start,end\neating,0,1")
    assert list(match_clips(unnamed, {"a": 9})[0]) == ["a"]
    assert list(match_clips(unnamed, {"a": 9, "labels": 9})[0]) == ["labels"]
    with pytest.raises(ObrError, match="does not say which recording"):
        match_clips(unnamed, two)


def test_two_clips_that_fit_one_recording_must_agree_on_its_columns():
    sheet = {"mon/a.mp4": {"subject": "ann"}, "tue/a.mp4": {"subject": "bo"}}
    assert match_columns(sheet, ["tue/a", "b"]) == {"tue/a": {"subject": "bo"}}
    with pytest.raises(ObrError, match=r"'mon/a\.mp4' and 'tue/a\.mp4' both fit the recording 'a'"):
        match_columns(sheet, ["a"])
