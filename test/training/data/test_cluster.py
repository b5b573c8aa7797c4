"""A real Dask scheduler and two workers, on loopback. One worker is killed while it has work."""

import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import dask
import numpy as np
import pytest
from distributed import Client
from helpers.videos import write_video

from obr_ros.core.settings import Settings
from obr_ros.io.demo import Act, Look, Story, frames
from obr_training.cli import main
from obr_training.data.cluster import cluster
from obr_training.data.reading import Reading
from obr_training.data.source import find_source
from obr_training.data.workers import workers

LOOPBACK = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"


def wait_for(condition):
    deadline_s = time.monotonic() + 200
    while not (found := condition()):
        assert time.monotonic() < deadline_s
        time.sleep(0.02)
    return found


class Dask:
    def __init__(self, folder, stack):
        self._folder, self._stack, self._workers, file = folder, stack, {}, folder / "scheduler.json"
        self._start("scheduler", "--port=0", f"--scheduler-file={file}")
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self._client = stack.enter_context(Client(self.address, set_as_default=False))

    def _start(self, *args):
        process = subprocess.Popen([sys.executable, "-m", "dask", *args, *LOOPBACK], stderr=subprocess.DEVNULL)
        self._stack.callback(process.wait)
        self._stack.callback(process.kill)
        return process

    def have_two_workers(self):
        while sum(each.poll() is None for each in self._workers.values()) < 2:
            name = f"w{len(self._workers)}"
            options = "--nthreads=1", f"--name={name}", f"--local-directory={self._folder}"
            self._workers[name] = self._start("worker", self.address, *options)
        self._client.wait_for_workers(2, timeout=200)

    def kill_one_during(self, work, begun):
        with ThreadPoolExecutor(1) as thread:
            result = thread.submit(work)
            busy = wait_for(
                lambda: result.done() or (begun() and [w for w, t in self._client.processing().items() if t])
            )
            assert not result.done(), result.result()
            victim = self._workers[self._client.scheduler_info()["workers"][busy[0]]["name"]]
            victim.kill()
            victim.wait()
            return result.result(timeout=300)


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    with ExitStack() as stack:
        yield Dask(tmp_path_factory.mktemp("dask"), stack)


def test_extraction_outlives_a_worker(scheduler, tmp_path):
    for name in "abc":
        story = Story(3, [Act("yawning", 1, 2)])
        write_video(tmp_path / f"{name}.mp4", frames(story, Look(scale=ord(name) / 100), fps=10))
    (tmp_path / "labels.csv").write_text("clip,label,start_s,end_s\n" + "".join(f"{n},yawning,1,2\n" for n in "abc"))

    def read(executor, cache):
        with executor as each:
            return find_source(str(tmp_path)).read(Reading(Settings(), cache, each, pictures=False)).takes

    scheduler.have_two_workers()
    cache = tmp_path / ".shared"
    takes = scheduler.kill_one_during(
        lambda: read(cluster(scheduler.address, cache), cache), lambda: list(cache.glob("*.sqlite"))
    )
    assert [take.recording for take in takes] == list("abc")
    for take, local in zip(takes, read(workers(1), tmp_path / ".local"), strict=True):
        np.testing.assert_array_equal(take.values, local.values)
        np.testing.assert_array_equal(take.labels, local.labels)


def test_an_experiment_outlives_a_worker(scheduler, arrays, table, tmp_path):
    scheduler.have_two_workers()
    options = "--vary=model=mlp", "--vary=window=10/2/5", "--set=sequence.epochs=12", "--set=sequence.batch=32"
    places = f"--cluster={scheduler.address}", f"--cache={tmp_path}", f"--out={tmp_path / 'out'}"
    command = ["experiment", "windows", str(arrays(shared=3)), *options, *places]
    assert scheduler.kill_one_during(lambda: main(command), lambda: list(tmp_path.glob("trials/*/work"))) == 0
    (row,) = table("windows")
    assert row["seeds"] == "3" and float(row["macro_f1"]) > 0.9


def test_a_scheduler_that_is_not_there_is_named(arrays, tmp_path, capsys):
    with socket.socket() as closed, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert main(["fit", str(arrays()), f"--out={tmp_path / 'out'}", f"--cluster={address}"]) == 2
    assert f"no Dask scheduler answers at {address}" in capsys.readouterr().err
