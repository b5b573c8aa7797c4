from obr_ros.analysis.inputs import find_inputs


def test_a_search_passes_over_its_own_results_and_every_annotated_video(tmp_path):
    results = [f"{out}/drive/{name}" for out in ("old", "out") for name in ("run.json", "topics.mcap", "annotated.mp4")]
    for path in (tmp_path / name for name in ("drive.mp4", "mine/annotated.mp4", *results)):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    found = [each.path.relative_to(tmp_path).as_posix() for each in find_inputs([tmp_path], tmp_path / "out")]
    assert found == ["drive.mp4", "mine/annotated.mp4", "old/drive/topics.mcap"]
