"""The speed and memory of `obr analyze`: on a video, on its cached features, and on bags of a minute and an hour."""

import argparse
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from obr_ros.core.settings import Settings
from obr_ros.io import demo, messages
from obr_ros.io.bag.cdr import MESSAGES
from obr_ros.io.bag.writer import BagWriter
from obr_ros.io.recording import BagRecording
from obr_ros.io.video_writer import VideoWriter

FPS = 30
# Linux starts a child's peak memory at its parent's, so a small process stands between us and the run.
METER = (
    "import json, resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(json.dumps([used[0] + used[1], used.ru_maxrss]))"
)


def measure(title: str, source: Path, folder: Path) -> Path:
    """The whole command, start-up and report included. Memory is that of its largest process."""
    obr = Path(sys.executable).with_name("obr")
    command = [obr, "analyze", source, "--out", folder / "out", "--cache", folder / "cache"]
    start_s = time.perf_counter()
    cpu_s, peak_kb = json.loads(subprocess.check_output([sys.executable, "-c", METER, *command]))
    wall_s, results = time.perf_counter() - start_s, folder / "out" / source.stem
    duration_s = json.loads((results / "run.json").read_bytes())["duration_s"]
    cells = f"{duration_s:.0f} | {wall_s:.1f} | {cpu_s:.1f} | {duration_s / wall_s:.0f} | {peak_kb / 1024:.0f}"
    print(f"| {title} | {cells} |", flush=True)
    return results


def film_demo(path: Path) -> Path:
    video = VideoWriter(path)
    for time_s, image in demo.frames(fps=FPS):
        video.add(image, time_s)
    video.close()
    return path


def repeat_video(clip: Path, path: Path, minutes: float) -> Path:
    looped = ["-stream_loop", "-1", "-i", clip, "-t", str(60 * minutes)]
    subprocess.run(["ffmpeg", "-v", "error", *looped, "-an", "-c", "copy", path], check=True)
    return path


def repeat_features(results: Path, path: Path, minutes: float) -> Path:
    frames = itertools.cycle(itertools.islice(BagRecording(results / "topics.mcap").features(), 30 * FPS))
    bag = BagWriter(path, Settings())
    for number, features in zip(range(round(60 * FPS * minutes)), frames, strict=False):
        bag.add(f"/{messages.FEATURES}", number / FPS, MESSAGES.features(replace(features, time_s=number / FPS)))
    bag.close()
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clip", nargs="?", type=Path, help="640x480 at 30 fps (default: the demo); ffmpeg loops it")
    parser.add_argument("--video-minutes", nargs="+", type=float, default=[1, 60])
    parser.add_argument("--bag-minutes", nargs="+", type=float, default=[1, 60])
    args = parser.parse_args()
    print(f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}; the targets are 10 and 100 times\n")
    print("| Input | Length, s | Wall, s | CPU, s | Times real time | Peak, MB |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        clip = args.clip or film_demo(folder / "demo.mp4")
        for minutes in args.video_minutes:
            video = repeat_video(clip, folder / f"video{minutes:g}{clip.suffix}", minutes)
            results = measure("Video", video, folder)
            measure("The same, cached", video, folder)
        for minutes in args.bag_minutes:
            measure("Features", repeat_features(results, folder / f"bag{minutes:g}.mcap", minutes), folder)


if __name__ == "__main__":
    main()
