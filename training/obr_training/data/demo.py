"""Drawn drivers, filmed as labelled videos, so that anyone can try training."""

import random
from contextlib import closing
from functools import partial
from pathlib import Path

from obr_ros.analysis.cache_key import digest, extractor_key
from obr_ros.io.demo import Act, Look, Story, frames
from obr_ros.io.labels import UNSURE
from obr_ros.io.video_writer import VideoWriter
from obr_training.data.label_files import LABELS, Row, write_labels
from obr_training.data.reading import Reading

DRIVERS, FPS = 5, 10
ACTS = ("yawning", "look_left", "look_right", "drinking", "phone_talk_right")
LEAD_IN_S, ACT_S, REST_S = 2.0, 2.5, 1.0
TRANSITION_S = 0.2  # either side of an act's start and end, where it is neither one thing nor the other


def film_demo(reading: Reading) -> Path:
    """The folder of videos, with its labels.csv."""
    folder = reading.cache / "demo" / digest([extractor_key(reading.settings).encode(), Path(__file__).read_bytes()])
    if not (folder / LABELS).exists():
        folder.mkdir(parents=True, exist_ok=True)
        rows = [row for rows in reading.executor.map(partial(_film, folder), range(DRIVERS)) for row in rows]
        write_labels(folder, rows, ACTS)
    return folder


def random_look(pick: random.Random) -> Look:
    tone = pick.uniform(0.6, 1.1)
    return Look(
        skin_bgr=(round(140 * tone), round(170 * tone), round(218 * tone)),
        eye_size=pick.uniform(0.85, 1.1),
        position=(pick.uniform(-0.06, 0.06), pick.uniform(-0.03, 0.03)),
        scale=pick.uniform(0.88, 1.08),
        camera_yaw_deg=pick.uniform(-8, 8),
    )


def _film(folder: Path, number: int) -> list[Row]:
    pick, name = random.Random(number), f"driver{number}"
    look = random_look(pick)
    starts_s = [LEAD_IN_S + at * (ACT_S + REST_S) for at in range(len(ACTS) + 1)]
    acts = [Act(act, at_s, at_s + ACT_S) for act, at_s in zip(pick.sample(ACTS, len(ACTS)), starts_s, strict=False)]
    with closing(VideoWriter(folder / f"{name}.mp4")) as video:
        for time_s, image in frames(Story(starts_s[-1], acts), look, FPS):
            video.add(image, time_s)
    return [
        {"clip": f"{name}.mp4", "subject": name, "label": label}
        | {"start_s": f"{act.start_s - margin_s:.2f}", "end_s": f"{act.end_s + margin_s:.2f}"}
        for act in acts
        for label, margin_s in ((act.behavior, -TRANSITION_S), (UNSURE, TRANSITION_S))
    ]
