"""The long runs of `make soak`. Memory and latency stay flat, the logs stay short, and no alert is left open."""

import itertools
import signal
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from statistics import quantiles

import psutil
from helpers.bags import START_S
from helpers.rig import Rig
from helpers.videos import DRIVE, watch

from obr_ros.core.limits import MB
from obr_ros.core.settings import Settings
from obr_ros.core.types import Features
from obr_ros.io.bag import cdr
from obr_ros.io.bag.writer import BagWriter
from obr_ros.io.demo import frames
from obr_ros.io.messages import seconds
from obr_ros.msg import Alert

HOURS, REPLAY_FPS = 8, 10
MINUTES, LIVE_FPS = 20, 15
MOST_GROWTH_MB, MOST_SLOWDOWN, MOST_LOG_LINES = 8, 1.5, 10
STORY = {"yawning", "eyes_off_road", "phone", "eyes_closed", "unresponsive", "drowsiness", "not_monitored"}


def write_drive(path):
    """One minute over and over. In every tenth the driver is gone for a while, the lens is covered and frames stop."""
    minute = [result.features for result in watch(frames(DRIVE, fps=REPLAY_FPS))]
    with closing(BagWriter(path, Settings())) as bag:
        for number, frame in itertools.product(range(60 * HOURS), minute):
            second, time_s = frame.time_s, START_S + 60 * number + frame.time_s
            if number % 10 == 9 and second < 12:
                frame = Features(0, fault="the picture is blank" * (second > 7))
            if number % 10 != 9 or not 10 < second < 12:
                bag.add("/obr/features", time_s, cdr.MESSAGES.features(replace(frame, time_s=time_s)))


def memory_mb(nodes):
    """Of its own: the resident size also counts the pages of shared memory that a process has come to touch."""
    infos = {name: psutil.Process(node.pid).memory_info() for name, node in nodes.items()}
    return {name: round((info.rss - info.shared) / MB, 1) for name, info in infos.items()}


def reported(ros, key):
    reports = [each.status[0] for each in ros.diagnostics if each.status[0].name.endswith("alerts")]
    return [float(pair.value) for report in reports for pair in report.values if pair.key == key]


def sample(ros, nodes, key):
    """A backlog raises even the quickest tenth of the times, which other work on the machine leaves alone."""
    deciles = quantiles(reported(ros, key), n=10)
    figures = deciles[0], memory_mb(nodes)
    print(f"{key}: p10 {deciles[0]:.2f}, median {deciles[4]:.2f}; MB {figures[1]}", flush=True)
    for heard in ros.diagnostics, ros.states, ros.scores:
        heard.clear()
    return figures


def check(ros, nodes, samples):
    """The first sample is the warm-up."""
    for node in nodes.values():
        node.send_signal(signal.SIGINT)
    assert {ros.finish(node) for node in nodes.values()} == {0}
    assert ros.left_open() == []
    kinds = Counter(alert.kind for alert in ros.alerts if alert.phase == Alert.PHASE_RAISED)
    lines = {name: node.log().count("\n") for name, node in nodes.items()}
    print(f"alerts {dict(kinds)}; log lines {lines}")
    (first_ms, first_mb), (last_ms, last_mb) = samples[1], samples[-1]
    assert last_ms < MOST_SLOWDOWN * first_ms
    assert max(last_mb[name] - first_mb[name] for name in nodes) < MOST_GROWTH_MB
    assert max(lines.values()) < MOST_LOG_LINES
    assert set(kinds) == STORY


def test_eight_hours_replayed(ros, tmp_path):
    write_drive(bag := tmp_path / "drive.mcap")
    changes = {"source": bag, "not_monitored.startup_s": 60}
    nodes = ros.start_graph(("alerts", "classifier"), **changes)
    player, samples = ros.start_node("player", rate=1000.0, **changes), []
    for hour in range(1, HOURS + 1):
        end_s = START_S + 3600 * hour - 600 * (hour == HOURS)
        ros.wait(lambda: ros.scores and seconds(ros.scores[-1].header.stamp) > end_s, 1800)  # noqa: B023
        samples.append(sample(ros, nodes | {"player": player}, "postprocess_median_ms"))
    assert ros.finish(player, 600) == 0
    naps = Counter((seconds(alert.onset) - START_S) // 3600 for alert in ros.raised("unresponsive"))
    assert list(naps.values()) == [60] * HOURS
    check(ros, nodes, samples)


def test_twenty_minutes_live(tmp_path):
    with closing(Rig(tmp_path, LIVE_FPS, width=640)) as rig:
        rig.wait_well()
        samples, start_s = [], time.time()
        for fault in "corrupt", "unplugged", "frozen", "corrupt", "unplugged":
            rig.camera(fault=fault)
            rig.spin(10)
            rig.camera(scene="drive")
            rig.spin(60 * MINUTES / 5 - 10)
            samples.append(sample(rig, rig.nodes, "frame_age_ms"))
        print(f"{(time.time() - start_s) / 60:.1f} minutes")
        check(rig, rig.nodes, samples)
