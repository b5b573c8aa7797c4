import json

import pytest
from helpers.labels import spans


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
