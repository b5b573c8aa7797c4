"""From what SigLIP sees in each hand to an opinion on each frame."""

import numpy as np

from obr_ros.core.layout import SIDES
from obr_ros.core.settings import Settings
from obr_ros.core.timeline import reached
from obr_ros.core.types import Floats
from obr_ros.io.recording import Recording
from obr_ros.perception.view import cut_out
from obr_training.data.progress import progress
from obr_training.teach.siglip import THINGS, Siglip
from obr_training.teach.watch import Opinion, Watched, pictures_of

CROP_HEADS, MOVED_HEADS, AT_EAR_HEADS = 1.1, 0.4, 1.5  # the first is half of the crop's side
SOONEST_S, LATEST_S = 1.0, 5.0  # between looks at a hand that has moved, and at one that has not


def held_things(recording: Recording, settings: Settings, watched: Watched, siglip: Siglip) -> Opinion:
    size = watched.column("head_size")
    hands = [watched.point(f"{side}_hand") for side in SIDES]
    looks = [_looks(watched, hand) for hand in hands]
    wanted = {*looks[0], *looks[1]}
    seen = np.zeros((len(SIDES), len(size), len(THINGS)), np.float32)
    for frame, image in progress(pictures_of(recording, settings, watched.time_s, wanted), "SigLIP", len(wanted)):
        sides, half = [at for at, own in enumerate(looks) if frame in own], CROP_HEADS * size[frame]
        regions = (len(image) * np.column_stack([half * np.eye(2), hands[at][frame]]) for at in sides)
        seen[sides, frame] = siglip([cut_out(image, region.astype(np.float32), siglip.side) for region in regions])

    shares = np.stack([_between(watched, *each) for each in zip(hands, looks, seen, strict=True)])
    shares *= shares == shares.max(axis=0)  # two crops that overlap show one thing twice
    opinion: Opinion = {}
    for side, hand, (drink, phone, food, cigarette) in zip(SIDES, hands, shares.transpose(0, 2, 1), strict=True):
        at_ear = np.linalg.norm(hand - watched.point("mouth"), axis=1) < AT_EAR_HEADS * size
        found = {"drinking": drink, "eating": food, f"smoking_{side}": cigarette}
        found |= {f"phone_talk_{side}": phone * at_ear, f"phone_text_{side}": phone * ~at_ear}
        opinion |= {name: np.fmax(scores, opinion.get(name, 0)) for name, scores in found.items()}
    return opinion


def _looks(watched: Watched, hand: Floats) -> dict[int, None]:
    """The frames on which this hand is looked at, in order."""
    size, frames = watched.column("head_size"), list[int]()
    for frame in np.flatnonzero(np.isfinite(hand[:, 0] + size)).tolist():
        moved = frames and np.linalg.norm(hand[frame] - hand[frames[-1]]) > MOVED_HEADS * size[frame]
        if not frames or reached(watched.time_s[frame] - watched.time_s[frames[-1]], SOONEST_S if moved else LATEST_S):
            frames.append(frame)
    return dict.fromkeys(frames)


def _between(watched: Watched, hand: Floats, looks: dict[int, None], seen: Floats) -> Floats:
    """Each frame has what the look before or after it saw: the nearer of those that found the hand where it is now."""
    if not looks:
        return seen
    frames, every = np.array(list(looks)), np.arange(len(hand))
    beside = frames[np.clip(np.searchsorted(frames, every) - [[1], [0]], 0, len(frames) - 1)]
    apart_s = abs(watched.time_s[beside] - watched.time_s)
    fits = (np.linalg.norm(hand[beside] - hand, axis=2) <= MOVED_HEADS * watched.column("head_size")) & (
        apart_s <= LATEST_S
    )
    return seen[beside[np.where(fits, apart_s, np.inf).argmin(axis=0), every]] * fits.any(axis=0)[:, None]
