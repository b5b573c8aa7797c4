from helpers.labels import spans

from obr_ros.io.labels import match_clips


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


def test_a_label_spelled_two_ways_is_one_event(read):
    (clip,) = read("frame,label\n0,yawning\n1,Yawning.\n2,YAWNING")
    assert [(span.label, span.start, span.end) for span in clip.raw_spans] == [("yawning", 0, 3)]
