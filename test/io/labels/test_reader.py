from contextlib import suppress

import pytest
from helpers.labels import HEADER, spans
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from obr_ros.core.errors import ObrError
from obr_ros.io.labels import read_clip_columns, read_labels


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "", "has no header row"),
        ("a.csv", HEADER, "has no labels"),
        ("a.csv", "label,class,start,end\n", "the columns 'label' and 'class' say the same"),
        ("a.csv", "frame;label\n1.000;normal", "'1.000' may be a decimal or a number in thousands"),
        ("a.csv", "frame,label\n1.5,normal", "'1.5' is not a frame number"),
        ("a.json", "[1]", "is not an OpenLABEL or VCD 4 file"),
        ("a.json", '{"vcd": {', "is not an OpenLABEL or VCD 4 file"),
        ("a.eaf", "<ANNOTATION_DOCUMENT>", "is not a whole ELAN file"),
    ],
)
def test_a_bad_file_is_named(read, name, text, message):
    with pytest.raises(ObrError, match=f"{name}.* {message}"):
        read(text, name)


def test_any_class_list_works_and_other_columns_are_kept(read):
    (clip,) = read("label,start,end,Time of day,participant\nBlink,1,2,night,p1", classes=["blink"])
    assert spans(clip) == [("driver", "blink", 1, 2)]
    assert clip.raw_spans[0].columns == {"time_of_day": "night", "subject": "p1"}


def test_a_sheet_of_clips_gives_their_columns(tmp_path):
    (path := tmp_path / "clips.csv").write_text("Video;Participant;Glasses\na.mp4;p1;yes\n")
    assert read_clip_columns(path) == {"a.mp4": {"subject": "p1", "glasses": "yes"}}


@pytest.mark.parametrize(
    ("name", "mapping", "clips", "yawns", "first"),
    [
        ("dmd/dmd_openlabel100.json", "hands_using_wheel/both: yawning", 3, 10, (24, 521)),
        ("dmd/dmd_vcd421.json", "Radio: yawning", 3, 3, (3547, 3990)),
        ("driveandact/midlevel.chunks_90.split_0.test.csv", "entering_car: yawning", 6, None, (68, 113)),
        ("boris/tabular_events.csv", "s: yawning\nsubject2: passenger", 1, 4, (3.3, 7.75)),
        ("boris/aggregated_events.tsv", "s: yawning\nsubject2: ignore", 2, 3, (1.8, 8.125)),
        ("elan/two_speakers.eaf", "speaker_b/*: yawning", 1, 2, (3.5, 4)),
        ("elan/cngt0697.eaf", "INDEX-1: yawning\nS033: passenger", 2, None, None),
    ],
)
def test_the_public_samples_are_read(data, tmp_path, name, mapping, clips, yawns, first):
    (tmp_path / "map.yaml").write_text(mapping + "\n'*': ignore")
    found = read_labels(data / "annotations" / name, mapping=tmp_path / "map.yaml")
    times = [(span.start, span.end) for span in found[0].raw_spans if span.label == "yawning"]
    assert (len(found), len(times), times[0]) == (clips, yawns or len(times), first or times[0])


one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


SAMPLES = {
    "a.csv": HEADER + "a,yawning,1,2\na,eating,0:03,4.5\n",
    "b.csv": "clip,frame,label\na,0,normal\na,1,yawning\n",
    "a.json": '{"vcd":{"actions":{"0":{"type":"yawning","frame_intervals":[{"frame_start":1,"frame_end":5}]}}}}',
    "a.eaf": """<A><TIME_SLOT TIME_SLOT_ID="a" TIME_VALUE="10"/><TIER TIER_ID="yawning"><ANNOTATION>
        <B ANNOTATION_ID="1" TIME_SLOT_REF1="a" TIME_SLOT_REF2="a"/></ANNOTATION></TIER></A>""",
}


@one_folder
@pytest.mark.parametrize("name", SAMPLES)
@given(at=st.integers(0, 200), length=st.integers(0, 3), junk=st.sampled_from([*'",;:-\n\0[{<', "1e999", "NaN", ""]))
def test_any_damage_gives_labels_or_a_clear_error(read, name, at, length, junk):
    text = SAMPLES[name]
    at %= len(text)
    with suppress(ObrError):
        for clip in read(text[:at] + junk + text[at + length :], name):
            assert all(0 <= start <= end <= 100 for _, _, start, end in spans(clip))
