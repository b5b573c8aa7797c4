import pytest
from helpers.labels import spans

from obr_ros.core.errors import ObrError
from obr_ros.io.labels import match_clips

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
