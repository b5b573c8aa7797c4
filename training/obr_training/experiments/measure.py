"""One trial: the same fit as `obr-train fit` makes, and then its measurement on the test people."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from obr_ros.core.behaviors import NORMAL
from obr_ros.core.errors import ObrError
from obr_ros.core.metrics.frames import predict
from obr_ros.io.labels import UNLABELLED
from obr_ros.perception.runtime import Network
from obr_training.data.dataset import Dataset
from obr_training.data.pictures import Pictures
from obr_training.data.samples import Samples
from obr_training.data.windows import Windows
from obr_training.experiments.alerts import score_alerts
from obr_training.experiments.cost import cpu_ms, size_of
from obr_training.experiments.design import CONFOUNDERS, Result, Row, Trial
from obr_training.experiments.drives import Drives
from obr_training.export.choose import PERCENTILES, ranges_on
from obr_training.export.convert import Ranges, in_torch, to_float, to_int8, to_int8_weights
from obr_training.export.parts import Member
from obr_training.fit import Fit
from obr_training.loop import Hardware
from obr_training.recipe import Recipe
from obr_training.scoring import run_on, summary


def measure(trial: Trial, data: Dataset, drives: Drives | None, folder: Path) -> Result:
    recipe = replace(trial.recipe, test_share=0.0) if drives and drives.apart else trial.recipe
    fit = Fit(_relabelled(data, trial.confounders), recipe, folder)
    (member,) = fit.members
    test = _samples(fit, fit.split.test, recipe)
    if trial.split == "windows":
        member.training, member.validation, test = _leaky(_samples(fit, data.with_classes(), recipe), recipe)
    if trial.samples:
        member.training = member.training.only(member.training.spread(trial.samples))
        checks = max(len(data.classes), round(trial.samples * recipe.validation_share))
        member.validation = member.validation.only(member.validation.spread(checks))
    if not (drives or len(test)):
        raise ObrError("The test people have no labelled sample. Raise test_share.")
    fit.train(Hardware())
    if drives:
        return score_alerts(fit, drives, folder)
    if trial.measure == "precision":
        return {"files": _precisions(member, test)}
    example, model = member.training[0][0], in_torch(member.network)
    result = {"test": summary(test, run_on(model, test)), "cost": size_of(member.network, example)}
    if trial.measure == "frame":  # INT8's speed does not depend on its ranges, so one picture will do
        exact = to_float(member.network, example)
        model = Network(to_int8(exact, Ranges(exact, [example]), 100))
    result["cost"]["cpu_ms"] = cpu_ms(model, example)
    return result


def _relabelled(data: Dataset, confounders: str) -> Dataset:
    if confounders == "classes":
        return data
    data = data.with_classes([NORMAL])
    if not (found := [data.classes.index(name) for name in CONFOUNDERS if name in data.classes]):
        raise ObrError(f"The data has neither {' nor '.join(CONFOUNDERS)}, so there is no confounder to take away.")
    label = 0 if confounders == "as_normal" else UNLABELLED
    takes = [replace(take, labels=np.where(np.isin(take.labels, found), label, take.labels)) for take in data.takes]
    return replace(data, takes=takes)


def _samples(fit: Fit, data: Dataset, recipe: Recipe) -> Samples:
    return Windows(data, recipe.sequence, fit.encoding) if fit.encoding else Pictures(data, recipe.frame)


def _leaky(windows: Samples, recipe: Recipe) -> tuple[Samples, Samples, Samples]:
    """The sequence paper's split: everybody's windows are dealt out at random, so neighbours share frames."""
    order = np.random.default_rng(recipe.seed).permutation(len(windows))
    ends = np.ceil(len(order) * np.cumsum([recipe.validation_share, recipe.test_share])).astype(int)
    validation, test, training = (windows.only(side.tolist()) for side in np.split(order, ends))
    training.drop_unmeasured("training")
    validation.drop_unmeasured("validation")
    return training, validation, test


def _precisions(member: Member, test: Samples) -> list[Row]:
    example = member.training[0][0]
    exact = to_float(member.network, example)
    ranges = ranges_on(exact, member.training)
    files = {
        "float": exact,
        "int8_weights": to_int8_weights(exact),
        "int8": to_int8(exact, ranges, PERCENTILES[example.ndim][0]),
        "int8_unclipped": to_int8(exact, ranges, 100),
    }
    scores = {name: run_on(Network(file), test) for name, file in files.items()}
    return [
        {
            "file": name,
            **{figure: summary(test, scores[name])[figure] for figure in ("accuracy", "macro_f1")},
            "agreement": float(np.mean(predict(scores[name]) == predict(scores["float"]))),
            "megabytes": len(file) / 1e6,
            "cpu_ms": cpu_ms(Network(file), example),
        }
        for name, file in files.items()
    ]
