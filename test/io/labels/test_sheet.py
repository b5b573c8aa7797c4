import pytest
from helpers.labels import HEADER, spans
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from obr_ros.core.errors import ObrError


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "a.mp4,phone_talk_left,1.5,83.5",
        "\ufeffDrive 3, day;;;\r\n\r\nClip;Label;Start (s);End (s);\r\na.mp4;Phone Talk Left;1,5;1:23,5;\r\n;;;;\r\n",
        "sep=\t\nEnd\tStart\tBehaviour\tSeat\tVideo\n0:01:23.500\t 1.500 \tphone-talk-left\tDriver\ta.mp4\n",
        HEADER + 'a.mp4, "PhoneTalkLeft", "1,5", 83.5 s\n' + HEADER,
        "clip,label,start_ms,end_ms\na.mp4,phone_talk_left,1500,83500",
        "clip,label,start_frame,end_frame\na.mp4,phone_talk_left,15,835",
        "clip,label,start_frame,end_frame\na.mp4,phone_talk_left,1.500000e+01,8.35E+02",
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(read, text):
    (clip,) = read(text)
    assert (clip.source.name, spans(clip)) == ("a.mp4", [("driver", "phone_talk_left", 1.5, 83.5)])


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a,yawn,1,2", "there is no class 'yawn'. Did you mean 'yawning'"),
        ("a,yawning,3,2", "it ends at 2, before its start at 3"),
        ("a,yawning,99,101", "it ends at 101 s, outside the recording, which has 1000 frames and lasts 100.00 s"),
        ("a,yawning,1,5,2,5", "it has more cells than the header"),
        ('a,yawning,1,"1,234"', "'1,234' may be a decimal or a number in thousands"),
        ("a,yawning,1,1:75", "'1:75' is not a time"),
        ("a,yawning,-1,2", "'-1' is not a time"),
        ("a,yawning,1,nan", "'nan' is not a time"),
        ("a,yawning,1", "the end_s is empty"),
        (",yawning,1,2", "the clip is empty"),
        ('a,"yawning,1,2\na,yawning,3,4', "a quote is not closed"),
    ],
)
def test_a_bad_row_is_named(read, row, message):
    with pytest.raises(ObrError, match=rf"labels\.csv, row 4: {message}"):
        spans(read(f"A title\n{HEADER}a,eating,0.5,1\n{row}\n")[0])


one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
EVENT = st.tuples(st.sampled_from(["yawning", "phone_talk_left"]), st.integers(0, 4000), st.integers(1, 4000))


@one_folder
@given(
    st.lists(EVENT, min_size=1, max_size=5),
    st.sampled_from([",.", ";,", ";.", "\t,", "\t."]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["", "\ufeff", "Drive 3\n\n"]),
    st.permutations(range(3)),
    st.booleans(),
)
def test_any_events_in_any_dress_are_read_back(read, events, marks, newline, top, order, clock):
    def cell(hundredths):
        text = f"{hundredths // 6000}:{hundredths % 6000 / 100:05.2f}" if clock else f"{hundredths / 100:.2f}"
        return text.replace(".", marks[1])

    rows = [(label.replace("_", " ").title(), cell(start), cell(start + length)) for label, start, length in events]
    lines = (marks[0].join(row[at] for at in order) for row in [("Label", "Start", "End"), *rows])
    (clip,) = read(top + newline.join(lines))
    assert spans(clip) == sorted(
        ("driver", label, start / 100, (start + length) / 100) for label, start, length in events
    )
