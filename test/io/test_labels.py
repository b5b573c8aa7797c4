import json
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from obr_ros.core.errors import ObrError
from obr_ros.io.labels import UNLABELLED, Span, frame_classes, match_clips, read_clip_columns, read_labels

HEADER = "clip,label,start_s,end_s\n"


@pytest.fixture
def read(tmp_path):
    def read(text, name="labels.csv", mapping=None, map_name="map.yaml", **options):
        (tmp_path / name).write_text(text, "utf-8")
        if mapping:
            (tmp_path / map_name).write_text(mapping, "utf-8")
        return read_labels(tmp_path / name, mapping=mapping and tmp_path / map_name, **options)

    return read


def spans(clip, seconds=100, rate=10, fps=None):
    found = clip.spans(np.arange(seconds * rate) / rate, seconds, fps)
    return sorted((span.seat, span.label, round(span.start, 3), round(span.end, 3)) for span in found)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "a.mp4,phone_talk_left,1.5,83.5",
        "\ufeffDrive 3, day;;;\r\n\r\nClip;Label;Start (s);End (s);\r\na.mp4;Phone Talk Left;1,5;1:23,5;\r\n;;;;\r\n",
        "sep=\t\nEnd\tStart\tBehaviour\tSeat\tVideo\n0:01:23.500\t 1.500 \tphone-talk-left\tDriver\ta.mp4\n",
        HEADER + 'a.mp4, "PhoneTalkLeft", "1,5", 83.5 s\n' + HEADER,
        "clip,label,start_ms,end_ms\na.mp4,phone_talk_left,1500,83500",
        "clip,label,start_frame,end_frame\na.mp4,phone_talk_left,15,835",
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


def test_blinks_and_talking_are_normal_and_a_look_up_is_unsure(read):
    (clip,) = read(HEADER + "a,blink,1,2\na,talking,3,4\na,look_up,5,6")
    assert [span.label for span in clip.raw_spans] == ["normal", "normal", "unsure"]


@pytest.mark.parametrize(
    ("map_name", "mapping"),
    [
        ("map.yaml", "No: normal\nGähnen: Yawning\nhands/*: ignore\n'*': unsure"),
        ("map.csv", "Name;Class\nno;normal\ngähnen;yawning\nhands/*;ignore\n*;unsure"),
    ],
)
def test_a_map_gives_names_their_classes(read, map_name, mapping):
    rows = "a,no,0,1\na,Ga\u0308hnen,1,2\na,hands/both,2,3\na,eating,3,4\na,other,4,5"
    (clip,) = read(HEADER + rows, mapping=mapping, map_name=map_name)
    assert [span.label for span in clip.raw_spans] == ["normal", "yawning", "eating", "unsure"]


@pytest.mark.parametrize(
    ("mapping", "message"),
    [
        ("x: yawn", r"map\.yaml, line 1: there is no class 'yawn'"),
        ("x: eating\nX: drinking", "line 2: 'X' is already mapped to 'eating'"),
        ("x: [eating]", "line 1: expected 'their name: our class'"),
        ("q: eating", "row 2: there is no class 'x'.* Also unknown: y, z."),
    ],
)
def test_a_bad_map_is_named(read, mapping, message):
    with pytest.raises(ObrError, match=message):
        read(HEADER + "a,x,0,1\na,y,0,1\na,z,0,1", mapping=mapping)


def test_a_label_a_frame_makes_events_and_frames_left_out_are_unsure(read):
    labels = {0: "normal", 2: "yawning", 4: "yawning", 6: "normal", 14: "yawning"}
    (clip,) = read("frame,label\n" + "".join(f"{frame},{label}\n" for frame, label in labels.items()))
    assert [span[1:] for span in spans(clip, seconds=2)] == [
        *[("normal", 0, 0.2), ("normal", 0.6, 0.8), ("unsure", 0.8, 1.4), ("unsure", 1.6, 2)],
        *[("yawning", 0.2, 0.6), ("yawning", 1.4, 1.6)],
    ]
    assert ("driver", "yawning", 0.1, 0.3) in spans(clip, seconds=2, fps=20)


def test_drive_and_act_leaves_its_gaps_unsure(read):
    header = "participant_id,file_id,annotation_id,frame_start,frame_end,activity,chunk_id\n"
    (clip,) = read(header + "1,vp1/run.ir,0,0,45,eating,0\n1,vp1/run.ir,0,45,60,eating,1")
    assert [span[1:] for span in spans(clip)] == [("eating", 0, 4.5), ("eating", 4.5, 6), ("unsure", 6, 100)]
    assert list(match_clips([clip], {"vp1/run.ir": 100, "vp2/run.ir": 100})[0]) == ["vp1/run.ir"]


@pytest.mark.parametrize("root", ["openlabel", "vcd"])
def test_dmd_frames_are_inclusive_and_shifted_for_each_camera(read, root):
    shift = {"sync": {"frame_shift": 15}} if root == "openlabel" else {"frame_shift": 15}
    streams = {"streams": {"face": {"uri": "s/face.mp4"}, "body": {"uri": "s/body.mp4", "stream_properties": shift}}}
    tree = {
        "actions": {
            "0": {"type": "driver_actions/drinking", "frame_intervals": [{"frame_start": 10, "frame_end": 29}]}
        },
        "objects": {"0": {"name": "7", "type": "driver", "object_data": {"num": [{"name": "Age", "val": 30}]}}},
    }
    face, body = read(json.dumps({root: tree | (streams if root == "openlabel" else {"metadata": streams})}), "a.json")
    assert (spans(face), spans(body)) == ([("driver", "drinking", 1, 3)], [("driver", "drinking", 0, 1.5)])
    assert face.raw_spans[0].columns == {"age": "30", "subject": "7"}


TABULAR = """Observation id,first
Time offset (s),10.0
variable,value
light,dusk
Time,Media file path,Subject,Behavior,Behavioral category,Modifier 1,Status
11.0,a.mp4,Ann,phone talk,,left,START
12.0,a.mp4,Bo,eating,,,START
13.0,a.mp4,Ann,phone talk,,left,STOP
14.0,a.mp4,Bo,eating,,,STOP
"""


def test_boris_pairs_starts_with_stops_and_asks_who_drives(read):
    with pytest.raises(ObrError, match=r"row 6: the labels are of several people \(Ann, Bo\)"):
        read(TABULAR)
    (clip,) = read(TABULAR, mapping="Bo: passenger")
    assert spans(clip) == [("driver", "phone_talk_left", 1, 3), ("passenger", "eating", 2, 4)]
    assert {"light": "dusk", "subject": "Ann"}.items() <= clip.raw_spans[0].columns.items()
    with pytest.raises(ObrError, match="row 7: 'eating' has a START and no STOP"):
        read(TABULAR.rpartition("14.0")[0])


def test_boris_counts_time_on_through_an_observations_videos(read):
    header = (
        "Observation id\tMedia file\tTotal length\tBehavior\tBehavioral category\tBehavior type\tStart (s)\tStop (s)\n"
    )
    clips = read(header + "1\ta.mp4\t160\teating\t\tSTATE\t1\t2\n1\tb.mp4\t160\tdrinking\t\tSTATE\t65\t70", "a.tsv")
    assert spans(match_clips(clips, {"a": 60, "b": 100})[0]["b"][0]) == [("driver", "drinking", 5, 10)]
    with pytest.raises(ObrError, match="counts time through 160 s of videos"):
        match_clips(clips, {"b": 100})


def test_elan_follows_tiers_and_the_videos_origin(read):
    text = """<ANNOTATION_DOCUMENT>
    <HEADER><MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/my%20drive.mp4" MIME_TYPE="video/mp4" TIME_ORIGIN="1000"/>
      <MEDIA_DESCRIPTOR MEDIA_URL="file:///C:/sound.wav" MIME_TYPE="audio/x-wav"/></HEADER>
    <TIME_ORDER><TIME_SLOT TIME_SLOT_ID="1" TIME_VALUE="500"/>
      <TIME_SLOT TIME_SLOT_ID="2" TIME_VALUE="2500"/></TIME_ORDER>
    <TIER TIER_ID="Eyes"><ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a" TIME_SLOT_REF1="1" TIME_SLOT_REF2="2">
      <ANNOTATION_VALUE>shut</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>
    <TIER TIER_ID="Passenger"><ANNOTATION><REF_ANNOTATION ANNOTATION_ID="b" ANNOTATION_REF="a">
      <ANNOTATION_VALUE>eating</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>
    </ANNOTATION_DOCUMENT>"""
    (clip,) = read(text, "a.eaf", "Eyes/shut: eyes_closed")
    assert spans(clip) == [("driver", "eyes_closed", 1.5, 3.5), ("passenger", "eating", 1.5, 3.5)]
    assert list(match_clips([clip], {"my drive": 9, "other": 9})[0]) == ["my drive"]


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


def test_a_sheet_of_clips_gives_their_columns(tmp_path):
    (path := tmp_path / "clips.csv").write_text("Video;Participant;Glasses\na.mp4;p1;yes\n")
    assert read_clip_columns(path) == {"a.mp4": {"subject": "p1", "glasses": "yes"}}


def test_overlapping_spans_give_one_class_a_frame():
    rows = [("unsure", 1, 4), ("normal", 0, 7), ("eating", 2, 6), ("yawning", 3, 5)]
    given = [Span("driver", *row) for row in rows], np.arange(7.0), ["normal", "eating", "yawning"]
    assert frame_classes(*given).tolist() == [0, UNLABELLED, 1, 2, 2, 1, 0]
    assert frame_classes(*given, prefer=np.array([1, 1, 2, 1, 0, 0, 0])).tolist() == [0, UNLABELLED, 1, 1, 2, 1, 0]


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


def test_a_label_spelled_two_ways_is_one_event(read):
    (clip,) = read("frame,label\n0,yawning\n1,Yawning.\n2,YAWNING")
    assert [(span.label, span.start, span.end) for span in clip.raw_spans] == [("yawning", 0, 3)]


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
