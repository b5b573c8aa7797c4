"""Finds the package's own data: config/ and msg/."""

from pathlib import Path


def share_folder() -> Path:
    """The checkout's root, or share/obr_ros in whichever prefix holds this code."""
    package = Path(__file__).parents[1]
    candidates = (package.parent, *(prefix / "share" / "obr_ros" for prefix in package.parents))
    return next(folder for folder in candidates if (folder / "package.xml").is_file())
