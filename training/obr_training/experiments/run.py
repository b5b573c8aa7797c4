"""Runs the trials that the cache lacks. Each saves its result, and each epoch before that, so any may be cut short."""

import fcntl
import json
import logging
import shutil
import tempfile
from collections.abc import Mapping
from concurrent.futures import Executor, as_completed
from contextlib import redirect_stdout
from pathlib import Path

from obr_ros.analysis.cache_key import digest
from obr_ros.analysis.notes import kept_notes
from obr_ros.core.errors import ObrError
from obr_ros.io.files import written_whole
from obr_training.data.dataset import Dataset
from obr_training.data.fingerprint import code_key, data_key
from obr_training.data.mapped import load_shared, share
from obr_training.experiments.design import Result, Trial
from obr_training.experiments.drives import Drives
from obr_training.libraries import load_libraries

log = logging.getLogger(__name__)
RESULT = "result.json"


def run(
    trials: Mapping[Trial, str], data: Dataset, drives: Drives | None, executor: Executor, cache: Path
) -> dict[Trial, Result]:
    """`trials` gives each a name to show. One that fails stops no other."""
    inputs = code_key(), data_key(data), drives and drives.key
    folders = {trial: cache / "trials" / digest([repr((trial, inputs)).encode()]) for trial in trials}
    results = {trial: result for trial, folder in folders.items() if (result := _saved(folder))}
    print(f"{len(trials)} runs, {len(results)} of them done before. Logs are in {cache / 'trials'}", flush=True)
    with tempfile.TemporaryDirectory(dir=cache) as shared:
        share(data, Path(shared))
        waiting = [trial for trial in trials if trial not in results]
        running = {executor.submit(_run, trial, Path(shared), drives, folders[trial]): trial for trial in waiting}
        for future in as_completed(running):
            trial = running[future]
            try:
                results[trial] = future.result()
                print(f"{len(results)}/{len(trials)} {trials[trial]}", flush=True)
            except ObrError as error:
                log.error("%s: %s", trials[trial], error)
    if failed := len(trials) - len(results):
        raise ObrError(f"{failed} of {len(trials)} runs failed. The others are kept; --vary can leave those out.")
    return results


def _saved(folder: Path) -> Result | None:
    try:
        return json.loads((folder / RESULT).read_bytes())
    except (FileNotFoundError, ValueError):
        return None


def _run(trial: Trial, shared: Path, drives: Drives | None, folder: Path) -> Result:
    load_libraries()  # only a worker needs torch
    from obr_training.experiments.measure import measure

    (work := folder / "work").mkdir(parents=True, exist_ok=True)
    with (folder / "log").open("a", encoding="utf-8") as file, redirect_stdout(file), kept_notes() as notes:
        fcntl.flock(file, fcntl.LOCK_EX)  # another command may be at the same trial
        if not (result := _saved(folder)):
            print(trial, flush=True)
            try:
                result = measure(trial, load_shared(shared), drives, work) | {"notes": notes}
            except RuntimeError as error:  # of torch or LiteRT, such as a GPU whose memory one cell overflows
                raise ObrError(f"{error!s:.500}") from None
            with written_whole(folder / RESULT) as draft:
                draft.write_text(json.dumps(result), "utf-8")
        shutil.rmtree(work, ignore_errors=True)
    return result
