"""Measures the graph as a vehicle runs it: a process a node, at the source's own pace."""

import os
import platform
import time
from collections.abc import Sequence
from typing import Any

import numpy as np
import psutil

from obr_ros.core.errors import ObrError
from obr_ros.core.meter import STAGES
from obr_ros.core.settings import Settings
from obr_ros.nodes.children import Nodes, children
from obr_ros.nodes.plan import Plan
from obr_ros.nodes.probe import ProbeNode
from obr_ros.nodes.process import Process, ros_process

# Every blink and glance raises and ends an alert, so that there are some to time.
HAIR_TRIGGER = {f"{kind}.{of}_s": 0.0 for kind in ("eyes_closed", "eyes_off_road") for of in ("hold", "release")}
WARM_UP_S = 1.0  # the seats are searched hardest in the first second
SAMPLE_S, ENDED_S = 0.25, 2.0
PATIENCE_S, SHORTEST_S = 30.0, 0.9
OTHER_CLOCK_MS = 10_000.0
MB = 1e6

Report = dict[str, Any]


def bench(plan: Plan, duration_s: float) -> Report:
    """For that long, or until a recording ends. What could not be measured is None."""
    plan.check()
    settings = plan.settings
    namespace = f"/obr_bench_{os.getpid()}"  # or a vehicle would act on these alerts
    environment = dict(os.environ)  # before our own transport is chosen
    with ros_process([]) as process:
        probe = process.add(ProbeNode(namespace))
        start_s = time.monotonic()
        with children(plan, HAIR_TRIGGER, namespace, environment) as nodes:
            _await_frames(process, probe, nodes, settings)
            costs = _watch(process, probe, nodes, duration_s)
    meter = probe.meter
    stages = STAGES if "features" in costs else STAGES[-2:]  # a bag of features has the others' times from its making
    return {
        "source": settings.source,
        "model": settings.model or None,
        "machine": f"{platform.machine()}, {len(os.sched_getaffinity(0))} cores",
        "frames": meter.frames,
        "fps": meter.fps,
        "dropped_frames": meter.dropped,
        "unusable_frames": meter.unusable,
        "driver_frames": probe.driver_frames,
        "body_hz": min(map(float, probe.reported["body_hz"]), default=None),
        "stages_ms": {stage: {of: _typical(probe, f"{stage}_{of}_ms") for of in ("median", "p95")} for stage in stages},
        "latency_ms": {"scores": _spread(probe.frame_ages_ms), "alert": _spread(probe.alert_ages_ms)},
        "nodes": costs,
        "total": {key: sum(cost[key] for cost in costs.values()) for key in costs["alerts"]},
        "start_s": {"first_state": probe.first_state_s - start_s, "first_frame": probe.first_frame_s - start_s},
    }


def _await_frames(process: Process, probe: ProbeNode, nodes: Nodes, settings: Settings) -> None:
    deadline_s = time.monotonic() + PATIENCE_S
    while not time.monotonic() - probe.first_frame_s > WARM_UP_S:
        _listen(process, nodes)
        if not probe.meter.frames and time.monotonic() > deadline_s:
            raise ObrError(f"No frame came from {settings.source} in {PATIENCE_S:.0f} s.")


def _watch(process: Process, probe: ProbeNode, nodes: Nodes, duration_s: float) -> dict[str, dict[str, float]]:
    """Each node's costs. CPU time is read as the frames come, since a recording may end at any time."""
    early = {name: _memory(node) for name, node in nodes.items()}  # stands for a player, which ends with its bag
    probe.start_counting()
    samples = [_sample(probe, nodes)]
    while probe.last_frame_s - samples[0][0] < duration_s and time.monotonic() - probe.last_frame_s < ENDED_S:
        _listen(process, nodes)
        if time.monotonic() - probe.last_frame_s < SAMPLE_S / 2:
            samples.append(_sample(probe, nodes))
    elapsed_s, frames, *cpu_s = np.subtract(samples[-1], samples[0]).tolist()
    if elapsed_s < SHORTEST_S or not frames:
        raise ObrError("The frames ended too soon. Give a recording of at least 3 s.")
    return {
        name: {"cpu_ms": 1e3 * used_s / frames, "cpu_percent": 100 * used_s / elapsed_s} | early[name] | _memory(node)
        for (name, node), used_s in zip(nodes.items(), cpu_s, strict=True)
    }


def _listen(process: Process, nodes: Nodes) -> None:
    process.drain(SAMPLE_S)
    if process.interrupted:
        raise KeyboardInterrupt
    for name, node in nodes.items():
        if node.status() == psutil.STATUS_ZOMBIE and name != "player":
            raise ObrError(f"The {name} node has stopped, with exit status {node.wait()}.")


def _sample(probe: ProbeNode, nodes: Nodes) -> list[float]:
    """The time, the frames so far, and each node's CPU seconds."""
    return [time.monotonic(), probe.meter.frames, *(sum(node.cpu_times()[:2]) for node in nodes.values())]


def _memory(node: psutil.Popen) -> dict[str, float]:
    """The proportional size shares a library's pages among its users. Empty if the node has ended."""
    try:
        memory = node.memory_full_info()
    except psutil.NoSuchProcess:
        return {}
    return {"memory_mb": memory.pss / MB, "resident_mb": memory.rss / MB} if memory.rss else {}


def _typical(probe: ProbeNode, key: str) -> float | None:
    """The median of what the diagnostics said, once a second."""
    values = [value for value in map(float, probe.reported[key]) if value >= 0]
    return float(np.median(values)) if values else None


def _spread(ages_ms: Sequence[float]) -> dict[str, float | None]:
    if not (ages_ms and 0 < np.median(ages_ms) < OTHER_CLOCK_MS):
        return {"median": None, "p95": None, "count": 0}
    median, p95 = np.percentile(ages_ms, [50, 95]).tolist()
    return {"median": median, "p95": p95, "count": len(ages_ms)}
