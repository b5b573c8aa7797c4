"""The offline commands, each on an input and on one ten times as long. Exits with 1 if one grows faster than that."""

import argparse
import csv
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from scenes import FPS, VGA, film, footage

from obr_ros import Monitor
from obr_ros.core.settings import Settings
from obr_ros.io import messages
from obr_ros.io.bag.cdr import MESSAGES
from obr_ros.io.bag.writer import BagWriter
from obr_ros.io.results.alerts import alert_rows

sys.path.append(str(Path(__file__).parents[1] / "test"))
from helpers.bags import write_bag

BIN = Path(sys.executable).parent
PARTS = ("pictures", "features", "training")
FACTOR, PEOPLE = 10, 5
BAGS = {
    "MCAP, raw": {"jpeg": False},
    "MCAP, JPEG, zstd by file": {"compression": "file"},
    "sqlite3, JPEG": {"storage": "sqlite3"},
    "ROS 1, JPEG, lz4": {"storage": "ros1", "compression": "lz4"},
}
# Linux starts a child's peak memory at its parent's, so a small process stands between us and the run.
METER = (
    "import json, resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "used = resource.getrusage(resource.RUSAGE_CHILDREN); print(json.dumps([used[0] + used[1], used.ru_maxrss]))"
)
REPORT = "import sys, pathlib, obr_ros.report.analysis_page as page; page.write_report(pathlib.Path(sys.argv[1]))"


class Tasks:
    """Each yields a title, the seconds of input, and a command, which has run by the time that it goes on."""

    def __init__(self, frames, folder, size):
        self._frames, self._folder, self._size = frames, folder, size
        monitor = Monitor()
        results = [monitor.process(image, at / FPS) for at, image in enumerate(frames)]
        self._features = [result.features for result in results]
        self._alerts = alert_rows([*(alert for result in results for alert in result.alerts), *monitor.finish()])
        if not any(row.behavior for row in self._alerts):
            sys.exit("This clip raises no alert, so there would be nothing to evaluate or to learn.")

    def pictures(self):
        once, video = film(self._frames, VGA, self._folder / "once.mp4"), self._folder / "video.mp4"
        looped = ["-stream_loop", "-1", "-i", once, "-t", str(20 * self._size)]
        subprocess.run(["ffmpeg", "-v", "error", *looped, "-c", "copy", video], check=True)
        yield "Analyse a video", 20 * self._size, self._analyze(video)
        yield "The same, cached", 20 * self._size, self._analyze(video)
        for number, (kind, options) in enumerate(BAGS.items()):
            frames = (
                (at / FPS, image) for at, image in zip(range(2 * FPS * self._size), itertools.cycle(self._frames))
            )
            bag = write_bag(self._folder / f"images{number}{'.bag' * ('ROS 1' in kind)}", frames, **options)
            yield f"Analyse a bag: {kind}", 2 * self._size, self._analyze(bag)

    def features(self):
        length_s, results = 600 * self._size, self._folder / "out/long"
        yield "Analyse a bag of features", length_s, self._analyze(self._bag("long", length_s))
        yield "Its report alone", length_s, [sys.executable, "-c", REPORT, results]
        yield "Evaluate it", length_s, [BIN / "obr", "evaluate", results, "--labels", self._labels(["long"], length_s)]
        length_s, bags = 15 * self._size, self._folder / "recorded"
        replay = ["run", self._bag("short", length_s), "--rate", "1000", "--record", bags]
        yield "Replay through ROS, recording", length_s, [BIN / "obr", *replay]

    def training(self):
        length_s, people = 60 * self._size, [f"people/driver{number}" for number in range(PEOPLE)]
        (self._folder / "people").mkdir()
        for person in people:
            self._bag(person, length_s)
        data = [self._folder / "people", "--labels", self._labels(people, length_s), "--cache", self._folder / "cache"]
        fit = ["fit", *data, "--jobs", "1", "--set", "sequence.epochs=2", "--out", self._folder / "bundle"]
        yield "Fit and export a TCN, 2 epochs", PEOPLE * length_s, [BIN / "obr-train", *fit]

    def _analyze(self, source):
        return [BIN / "obr", "analyze", source, "--out", self._folder / "out", "--cache", self._folder / "cache"]

    def _bag(self, name, length_s):
        frames = itertools.cycle(self._features)
        bag = BagWriter(self._folder / f"{name}.mcap", Settings())
        for number, features in zip(range(FPS * length_s), frames, strict=False):
            bag.add(f"/{messages.FEATURES}", number / FPS, MESSAGES.features(replace(features, time_s=number / FPS)))
        bag.close()
        return bag.path

    def _labels(self, clips, length_s):
        """The clip's own alerts stand in for labels."""
        clip_s = len(self._frames) / FPS
        starts_s = [loop * clip_s for loop in range(int(length_s / clip_s))]
        events = [(at + row.onset_s, at + row.ended_s, row.behavior) for at in starts_s for row in self._alerts]
        with (path := self._folder / "labels.csv").open("w") as file:
            rows = ([f"{Path(clip).name}.mcap", clip, *event] for clip in clips for event in events if event[2])
            csv.writer(file).writerows([("clip", "subject", "start_s", "end_s", "label"), *rows])
        return path


def measure(command):
    """Wall and CPU seconds, start-up included, and the MB of its largest process."""
    start_s = time.perf_counter()
    cpu_s, peak_kb = json.loads(subprocess.check_output([sys.executable, "-c", METER, *command]))
    return time.perf_counter() - start_s, cpu_s, peak_kb / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clip", type=Path, help="real footage with an alert in it; it is looped")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS, help="which commands (default: all)")
    args = parser.parse_args()
    print(f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}\n")
    print("| Task | Input, s | Wall, s | CPU, s | Peak, MB |\n|---|---|---|---|---|")
    frames, missed = footage(args.clip), False
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        sizes = Tasks(frames, Path(small), 1), Tasks(frames, Path(large), FACTOR)
        streams = [itertools.chain(*(getattr(each, part)() for part in args.parts)) for each in sizes]
        for pair in zip(*streams, strict=True):
            lengths_s, wall_s, cpu_s, peak_mb = zip(*((task[1], *measure(task[2])) for task in pair), strict=True)
            columns = (lengths_s, 0), (wall_s, 1), (cpu_s, 1), (peak_mb, 0)
            cells = (", ".join(f"{value:.{decimals}f}" for value in values) for values, decimals in columns)
            print(f"| {pair[0][0]} | {' | '.join(cells)} |", flush=True)
            missed |= cpu_s[1] > FACTOR * cpu_s[0]
    return missed


if __name__ == "__main__":
    sys.exit(int(main()))
