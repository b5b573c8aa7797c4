import pytest
from helpers.labels import HEADER

from obr_ros.core.errors import ObrError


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
