"""Exports a network as the smallest file that is as good as it, class by class, on the validation people."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from torch import nn

from obr_ros.core.errors import ObrError
from obr_ros.core.metrics.frames import Confusion
from obr_ros.core.types import Floats
from obr_ros.perception.runtime import Network
from obr_training.data.samples import Samples
from obr_training.export.aware import tuned_for_int8
from obr_training.export.convert import Ranges, in_torch, to_float, to_int8, to_int8_weights
from obr_training.scoring import run_on

log = logging.getLogger(__name__)
CALIBRATION_SAMPLES, FEWEST_VARIED_SAMPLES = 300, 200
MOST_F1_LOSS, MOST_RECALL_LOSS = 0.01, 0.1
MOST_FLOAT_ERROR = 0.01
GOOD_AGREEMENT = 0.97  # below it, a file that does no harm on a few people may only be lucky
# Pictures have rare outliers that are better clipped. A sequence model's extremes carry its meaning.
PERCENTILES = {3: (99.99, 100.0, 99.9), 2: (100.0, 99.99, 99.9)}
CPU_ONLY = (nn.LSTM, nn.MultiheadAttention)  # no Coral maps these, so nothing is gained by fixing their ranges

Summary = dict[str, Any]


@dataclass(frozen=True)
class Export:
    model: bytes
    precision: str
    trials: list[dict[str, Any]]  # torch first, then each file that was tried


def export(name: str, network: nn.Module, calibration: Samples, validation: Samples, precision: str) -> Export:
    expected = run_on(in_torch(network), validation)
    reference, exact = _summary(expected, validation), to_float(network, validation[0][0])
    trials = [_trial("torch", reference, 1.0, "")]
    kept: list[tuple[Summary, str, bytes]] = []
    for label, kind, model in _candidates(network, exact, calibration, precision, lambda: bool(kept)):
        scores = run_on(Network(model), validation)
        if kind == "float" and not np.allclose(scores, expected, atol=MOST_FLOAT_ERROR):
            raise ObrError(f"The exported {name} model does not agree with torch, even in float. Choose another.")
        summary, agreement = _summary(scores, validation), np.mean(scores.argmax(axis=1) == expected.argmax(axis=1))
        trials.append(
            _trial(label, summary, float(agreement), "" if kind == "float" else harm_done(reference, summary))
        )
        if not trials[-1]["harm"]:
            kept.append((trials[-1], kind, model))
            if agreement >= GOOD_AGREEMENT:
                break
    best, kind, model = max(kept, key=lambda each: each[0]["agreement"])
    for trial, *_ in kept:
        trial["harm"] = "" if trial is best else "agrees with torch less often than another"
    if kind != "int8" and (harms := [f"{trial['file']} {trial['harm']}" for trial in trials if trial["harm"]]):
        log.warning("The %s model is kept as %s, which no Coral runs: %s.", name, kind, "; ".join(harms))
    return Export(model, kind, trials)


def harm_done(before: Summary, after: Summary) -> str:
    """Empty if there is none. Accuracy can hold while a rare class is wiped out, so each is looked at."""
    for name, was in before["per_class"].items():
        now = after["per_class"].get(name, was)["recall"]
        lost = was["recall"] - now
        # One frame of a small class may tip either way, unless it was the last that was found.
        if lost > MOST_RECALL_LOSS and (round(lost * was["frames"]) > 1 or now == 0):
            return f"takes the recall of {name} from {was['recall']:.2f} to {now:.2f}"
    lost = before["macro_f1"] - after["macro_f1"]
    return f"loses {lost:.3f} of macro-F1" if lost > MOST_F1_LOSS else ""


def _candidates(
    network: nn.Module, exact: bytes, samples: Samples, precision: str, found: Callable[[], bool]
) -> Iterator[tuple[str, str, bytes]]:
    """Every INT8 file; and then the slower kinds, but only until a harmless one is `found`."""
    if precision == "int8" and not any(isinstance(module, CPU_ONLY) for module in network.modules()):
        ranges, percentiles = _ranges(exact, samples), PERCENTILES[samples[0][0].ndim]
        for percentile in percentiles:
            yield f"INT8 to percentile {percentile:g}", "int8", to_int8(exact, ranges, percentile)
        if any(parameter.requires_grad for parameter in network.parameters()):
            tuned = to_float(tuned_for_int8(network, samples, percentiles[0]), samples[0][0])
            yield "INT8 after fine-tuning", "int8", to_int8(tuned, _ranges(tuned, samples), percentiles[0])
    if precision == "int8" and samples[0][0].ndim == 2 and not found():  # on pictures it is slower than float
        yield "INT8 weights", "int8_weights", to_int8_weights(exact)
    if not found():
        yield "float", "float", exact


def _ranges(model: bytes, samples: Samples) -> Ranges:
    """A few samples are enough if each is varied afresh."""
    chosen = samples.spread(CALIBRATION_SAMPLES)
    count = max(len(chosen), FEWEST_VARIED_SAMPLES * samples.augmented)
    return Ranges(model, (samples[at][0] for at in np.resize(chosen, count)))


def _summary(scores: Floats, samples: Samples) -> Summary:
    return Confusion.of(samples.data.classes, samples.labels, scores.argmax(axis=1)).summary()


def _trial(file: str, summary: Summary, agreement: float, harm: str) -> dict[str, Any]:
    recall = {name: each["recall"] for name, each in summary["per_class"].items() if each["frames"]}
    figures = {name: summary[name] for name in ("accuracy", "macro_f1")}
    return {"file": file, **figures, "agreement": agreement, "recall": recall, "harm": harm}
