import os
import time

from obr_ros.analysis.cache import KEPT_DAYS, FeatureCache


def test_only_entries_that_have_long_been_unused_are_evicted(tmp_path):
    stale, reused, recent = (tmp_path / f"{digit * 32}.sqlite" for digit in "abc")
    theirs = tmp_path / "notes.sqlite"
    for path, days in ((stale, KEPT_DAYS + 1), (reused, KEPT_DAYS + 1), (recent, KEPT_DAYS - 1), (theirs, 999)):
        path.touch()
        os.utime(path, (time.time() - days * 24 * 3600,) * 2)
    FeatureCache(reused).close()
    assert set(tmp_path.iterdir()) == {reused, recent, theirs}
