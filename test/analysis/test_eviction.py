import os
import time

from obr_ros.analysis.cache import FeatureCache
from obr_ros.analysis.eviction import KEPT_DAYS


def test_only_entries_that_have_long_been_unused_are_evicted(tmp_path):
    stale, reused, recent = (tmp_path / f"{digit * 32}.sqlite" for digit in "abc")
    theirs = tmp_path / "notes.sqlite"
    for path, days in ((stale, KEPT_DAYS + 1), (reused, KEPT_DAYS + 1), (recent, KEPT_DAYS - 1), (theirs, 999)):
        path.touch()
        os.utime(path, (time.time() - days * 24 * 3600,) * 2)
    FeatureCache(reused).close()
    assert set(tmp_path.iterdir()) == {reused, recent, theirs}


def test_training_folders_go_too_unless_they_are_in_use(tmp_path):
    long_ago = (time.time() - (KEPT_DAYS + 1) * 24 * 3600,) * 2
    stale, of_this_recording, read = (tmp_path / "pictures" / (digit * 32) for digit in "abc")
    for folder in (stale, of_this_recording, read, theirs := tmp_path / "pictures" / "holiday"):
        folder.mkdir(parents=True)
        (folder / "0.jpg").touch()
        os.utime(folder / "0.jpg", (time.time(), long_ago[1]) if folder == read else long_ago)
        os.utime(folder, long_ago)
    FeatureCache(tmp_path / f"{of_this_recording.name}.sqlite").close()
    assert set((tmp_path / "pictures").iterdir()) == {of_this_recording, read, theirs}
