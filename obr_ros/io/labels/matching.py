"""Which recording each labelled clip is."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import PureWindowsPath

from obr_ros.core.errors import ObrError
from obr_ros.io.labels.sheet import folded
from obr_ros.io.labels.types import Clip

PLAYLIST_SLACK_S = 1.0
KEEP_PATHS = "Analyse the folder that holds both, so that the results keep their paths."

Columns = Mapping[str, str]


def match_clips(clips: Iterable[Clip], durations_s: Mapping[str, float]) -> tuple[dict[str, list[Clip]], list[str]]:
    """The clips of each recording, and the names of those that have none. A recording's name has no extension."""
    matched: dict[str, list[Clip]] = defaultdict(list)
    missing = []
    for clip in clips:
        name = find_recording(clip.source.name or clip.path.stem, durations_s)
        if not name and not clip.source.name:
            if len(durations_s) > 1:
                raise ObrError(f"{clip.path} does not say which recording it labels. Name the file after it.")
            name = next(iter(durations_s), None)
        if not name:
            missing.append(clip.source.name)
            continue
        for other in matched[name]:
            if other.path == clip.path and not _agree(_parts(other.source.name)[:-1], _parts(clip.source.name)[:-1]):
                raise ObrError(
                    f"{clip.path}: '{other.source.name}' and '{clip.source.name}' both fit the recording '{name}'. "
                    f"{KEEP_PATHS}"
                )
        matched[name].append(replace(clip, offset_s=_offset_s(clip, durations_s)))
    return dict(matched), missing


def match_columns(sheet: Mapping[str, Columns], recordings: Collection[str]) -> dict[str, Columns]:
    """From a clip's columns to its recording's. Clips that have no recording are passed over."""
    clips: dict[str, str] = {}
    for clip in sheet:
        if (name := find_recording(clip, recordings)) and sheet[clips.setdefault(name, clip)] != sheet[clip]:
            raise ObrError(f"The clips '{clips[name]}' and '{clip}' both fit the recording '{name}'. {KEEP_PATHS}")
    return {name: sheet[clip] for name, clip in clips.items()}


def find_recording(clip: str, recordings: Collection[str]) -> str | None:
    """By the end of its path, with or without the extension, so that labels may come from another machine."""
    parts = _parts(clip)
    for wanted in (parts, (*parts[:-1], folded(PureWindowsPath(clip).stem))):
        fits = [name for name in recordings if _parts(name)[-1] == wanted[-1] and _agree(wanted, _parts(name))]
        if len(fits) > 1:  # prefer the one that the clip's path spells out furthest
            whole = [name for name in fits if len(_parts(name)) <= len(wanted)]
            fits = [max(whole, key=len)] if whole else fits
        if len(fits) > 1:
            raise ObrError(f"The clip '{clip}' may be {' or '.join(fits)}. Give its folder too.")
        if fits:
            return fits[0]
    return None


@cache
def _parts(name: str) -> tuple[str, ...]:
    return tuple(folded(name).replace("\\", "/").strip("/").split("/"))


def _agree(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return all(mine == theirs for mine, theirs in zip(reversed(one), reversed(other), strict=False))


def _offset_s(clip: Clip, durations_s: Mapping[str, float]) -> float:
    if not (playlist := clip.source.playlist) or playlist[0] == clip.source.name:
        return 0.0
    lengths_s = [durations_s.get(find_recording(name, durations_s) or "", 0.0) for name in playlist]
    if not all(lengths_s) or abs(sum(lengths_s) - clip.source.playlist_s) > PLAYLIST_SLACK_S:
        raise ObrError(
            f"{clip.path} counts time through {clip.source.playlist_s:g} s of videos, and the recordings of "
            f"{', '.join(playlist)} last {sum(lengths_s):g} s. Analyse them all, or give each its own observation."
        )
    return sum(lengths_s[: playlist.index(clip.source.name)])
