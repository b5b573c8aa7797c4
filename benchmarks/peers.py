"""Every speed target, beside stock MediaPipe and the edge paper's CNN on the same frames. Exits with 1 on a miss."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before numpy: its idle threads would spin in everybody's time

import contenders
import numpy as np
import scenes

from obr_ros.io.memory import keep_frame_memory
from obr_ros.io.video import Video

OBR = Path(sys.executable).with_name("obr")
TARGETS = {  # the most that each may be
    "Monitor / stock MediaPipe": 1 / 4,
    "Monitor / the paper's CNN": 1 / 3,
    "Body on every frame / stock MediaPipe": 1 / 2,
    "With a bundle / the paper's CNN": 1 / 2,
    "Face path / stock FaceMesh": 0.75,
    "Empty seat / Monitor": 1,
    "Lost face / Monitor": 1,
    "Two occupants / Monitor": 2,
    "1080p / Monitor": 1.3,
    "Graph, less decoding / Monitor": 2,
    "Frames dropped": 0,
    "Frames dropped at 720p": 0,
    "Stamp to Alert, p95 ms": 15,
    "Stamp to Scores, every frame, p95 ms": 15,
    "Graph's memory, MB": 500,
    "Graph's resident sizes summed, MB": 500,
    "Start to first state, s": 3,
    "Start to first frame scored, s": 3,
    "obr --help, s": 0.3,
}


def race(frames, entries):
    """Each entry's CPU ms a frame, and what it saw. They take turns a second at a time, so all meet the same load."""
    results = {name: [] for name in entries}
    for start in range(0, len(frames), scenes.FPS):
        for name, (contender, scene) in entries.items():
            for number, image in enumerate(frames[start : start + scenes.FPS], start):
                results[name].append(contender(scene(image), number / scenes.FPS))
    # The first second is start-up: models are loaded, and people searched for.
    cpu_ms = {name: 1e3 * np.mean([cpu_s for cpu_s, _ in each[scenes.FPS :]]) for name, each in results.items()}
    return cpu_ms, {name: [seen for _, seen in each] for name, each in results.items()}


def cpu_rows(frames, python, bundle):
    head = scenes.Head(frames)
    entries = {
        "Monitor": (contenders.monitor(), np.copy),
        "stock MediaPipe": (contenders.stock(python, "pose"), np.copy),
        "the paper's CNN": (contenders.paper_cnn(), np.copy),
        "Body on every frame": (contenders.monitor(body_hz=scenes.FPS), np.copy),
        "Face path": (contenders.face_path(), np.copy),
        "stock FaceMesh": (contenders.stock(python), np.copy),
        "Empty seat": (contenders.monitor(), head.empty_seat),
        "Lost face": (contenders.monitor(), head.lost_face),
        "Two occupants": (contenders.monitor(), scenes.two_occupants),
        "1080p": (contenders.monitor(), lambda image: scenes.fit(image, scenes.FULL_HD)),
    }
    if bundle:
        entries["With a bundle"] = contenders.monitor(model=bundle), np.copy
    cpu_ms, seen = race(frames, entries)
    pairs = (name.split(" / ") for name in TARGETS if " / " in name)
    rows = {f"{ours} / {theirs}": cpu_ms[ours] / cpu_ms[theirs] for ours, theirs in pairs if ours in cpu_ms}
    rows |= {f"{name[0].upper()}{name[1:]}, ms": each for name, each in cpu_ms.items()}
    for name in ("Monitor", "Empty seat", "Lost face", "Two occupants"):  # is each scene what it is meant to be?
        rows[f"{name}: people tracked"] = np.mean([len(seats) for seats in seen[name]])
        rows[f"{name}: faces tracked"] = np.mean([sum(seat.outline.size > 0 for seat in seats) for seats in seen[name]])
    faces = zip(seen["Face path"], seen["stock FaceMesh"], strict=True)
    apart = [np.linalg.norm(ours - theirs, axis=1).mean() for ours, theirs in faces if ours is not None and theirs]
    return rows | {"Face points apart from FaceMesh's, px": np.mean(apart) if apart else None}


def graph_rows(frames, monitor_ms):
    with tempfile.TemporaryDirectory() as folder:
        videos = [scenes.film(frames, size, Path(folder, f"{size[1]}.mp4")) for size in (scenes.VGA, scenes.HD)]
        start_s = time.process_time()
        decoding_ms = 1e3 / sum(1 for _ in Video(videos[0])) * (time.process_time() - start_s)
        vga, hd = (json.loads(subprocess.check_output([OBR, "bench", video, "--json"])) for video in videos)
    return {
        "Graph, less decoding / Monitor": (vga["total"]["cpu_ms"] - decoding_ms) / monitor_ms,
        "Frames dropped": vga["dropped_frames"],
        "Frames dropped at 720p": hd["dropped_frames"],
        "Stamp to Alert, p95 ms": vga["latency_ms"]["alert"]["p95"],
        "Stamp to Scores, every frame, p95 ms": vga["latency_ms"]["scores"]["p95"],
        "Graph's memory, MB": vga["total"]["memory_mb"],
        "Graph's resident sizes summed, MB": vga["total"]["resident_mb"],
        "Start to first state, s": vga["start_s"]["first_state"],
        "Start to first frame scored, s": vga["start_s"]["first_frame"],
        "obr --help, s": np.median([wall_s(OBR, "--help") for _ in range(5)]),
        "Alerts timed": vga["latency_ms"]["alert"]["count"],
        "Decoding, ms": decoding_ms,
        "Monitor at the camera's pace, ms": paced_ms(frames[: 6 * scenes.FPS]),
        **{f"The {name} node, ms": node["cpu_ms"] for name, node in vga["nodes"].items()},
    }


def paced_ms(frames):
    """The nodes sleep between frames, and wake to cold caches."""
    pause = contenders.monitor(), lambda image: time.sleep(1 / scenes.FPS) or image.copy()
    return race(frames, {"paced": pause})[0]["paced"]


def wall_s(*command):
    start_s = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start_s


def print_table(columns):
    """In Markdown, with misses in bold. Returns whether there are any."""
    print(f"| | At most | {' | '.join(columns)} |\n{'|---' * (len(columns) + 2)}|")
    names, missed = next(iter(columns.values())), False
    for name in sorted(names, key=lambda name: [*TARGETS, name].index(name)):
        cells = [f"{TARGETS[name]:.3g}" if name in TARGETS else ""]
        for value in (rows[name] for rows in columns.values()):
            over = value is not None and value > TARGETS.get(name, np.inf)
            cells.append("" if value is None else f"**{value:.3g}**" if over else f"{value:.3g}")
            missed |= over
        print(f"| {name} | {' | '.join(cells)} |")
    return missed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", nargs="+", type=Path, help="real footage of one occupant")
    parser.add_argument("--model", metavar="BUNDLE", help="a bundle of the default recipe, for that row")
    parser.add_argument("--stock-python", help="of a venv with mediapipe 0.10.21 (default: one is made in the cache)")
    parser.add_argument("--no-graph", action="store_true", help="leave out the rows that need ROS and an idle machine")
    args = parser.parse_args()
    keep_frame_memory()  # as the nodes do
    print(f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}\n")
    columns = {}
    for path in args.videos:
        frames = scenes.footage(path)
        rows = columns[path.stem] = cpu_rows(frames, args.stock_python or contenders.stock_python(), args.model)
        if not args.no_graph:
            rows |= graph_rows(frames, rows["Monitor, ms"])
    return print_table(columns)


if __name__ == "__main__":
    sys.exit(int(main()))
