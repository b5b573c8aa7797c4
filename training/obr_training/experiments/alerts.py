"""A fit's alerts on strangers' recordings, by the code of `obr analyze` and `obr evaluate`."""

import warnings
from collections import deque
from pathlib import Path

import numpy as np

from obr_ros.analysis import job
from obr_ros.analysis.inputs import Input
from obr_ros.core.behaviors import NORMAL
from obr_ros.core.errors import ObrError
from obr_ros.core.metrics.frames import UNKNOWN, Confusion
from obr_ros.evaluation.evaluate import Options, evaluate
from obr_ros.evaluation.study import Study
from obr_training.experiments.design import CONFOUNDERS, Result
from obr_training.experiments.drives import Drives
from obr_training.export.bundle import staged
from obr_training.fit import Fit


def score_alerts(fit: Fit, drives: Drives, folder: Path) -> Result:
    used = {take.recording for side in (fit.split.train, fit.split.validation) for take in side.takes}
    names = list(drives.recordings) if drives.apart else sorted({t.recording for t in fit.split.test.takes} - used)
    if not names:
        raise ObrError("No recording shows test people alone. Give others with --drives.")
    if not (bundle := folder / "bundle").exists():
        with staged(bundle, overwrite=False) as stage:
            fit.write(stage, fit.split.train.wheel_side, "")
    changes = {**drives.changes, "model": str(bundle), "cues.enabled": False}  # the classifier alone
    warnings.filterwarnings("ignore", "os.fork")  # from the converter's JAX, which the analysis never calls
    for name in names:
        source = Input(drives.recordings[name], folder / "results" / name)
        deque(job.analyze(source, job.Options((), changes, folder / "features", drives.topic)), maxlen=0)
    study = Study(folder / "results", drives.labels, drives.mapping)
    paper, ours = (evaluate(study, Options(params)).metrics for params in (["paper"], []))
    methods = {name: method["events"] for name, method in paper["methods"].items()}
    methods = {"paper_gate": methods.pop("gate"), **methods, "our_gate": ours["events"]}
    return {"macro_f1": _macro_f1(paper["frames"]["confusion"]), "methods": methods}


def _macro_f1(confusion: Result) -> float:
    """With the confounders counted as normal, so that a model which lacks them is asked the same question."""
    classes = list(dict.fromkeys([NORMAL, *confusion["labelled"]]))
    index = np.array([0 if name in CONFOUNDERS else classes.index(name) for name in confusion["labelled"]])
    merged = Confusion.of(classes)
    np.add.at(merged.counts, np.ix_(index, np.append(index, UNKNOWN)), confusion["counts"])
    return merged.summary()["macro_f1"]
