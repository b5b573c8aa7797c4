"""Takes what has long been unused out of the cache's folder."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

KEPT_DAYS = 30
TRAINING = ("pictures", "stills", "demo", "runs", "trials")  # obr-train's folders, with a folder an entry
ENTRY = "[0-9a-f]" * 32  # the folder may be the user's, with other files in it


def evict(folder: Path) -> None:
    """By age, and not by size: a corpus that is in use must not push itself out."""
    oldest_s = time.time() - KEPT_DAYS * 24 * 3600
    for path in (*folder.glob(f"{ENTRY}.sqlite"), *folder.glob(f"digests/{ENTRY}")):
        with suppress(FileNotFoundError):  # another run was sooner
            if path.stat().st_mtime < oldest_s:
                path.unlink()
    for path in (each for kind in TRAINING for each in folder.glob(f"{kind}/{ENTRY}")):
        with suppress(FileNotFoundError):
            used_s = (max(stat.st_atime, stat.st_mtime) for stat in map(Path.stat, path.rglob("*.*")))
            in_use = (folder / f"{path.name}.sqlite").exists() or any(each > oldest_s for each in used_s)
            if path.stat().st_mtime < oldest_s and not in_use:
                shutil.rmtree(path)
