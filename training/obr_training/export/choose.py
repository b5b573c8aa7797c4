"""Exports a network as the smallest file that is as good as it, class by class, on the validation people."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from torch import nn

from obr_ros.core.errors import ObrError
from obr_ros.core.metrics.frames import predict
from obr_ros.core.types import Floats
from obr_ros.perception.runtime import Network
from obr_training.data.samples import Samples
from obr_training.export.aware import tuned_for_int8
from obr_training.export.convert import Ranges, in_torch, to_float, to_int8, to_int8_weights
from obr_training.scoring import Summary, run_on, summary

log = logging.getLogger(__name__)
CALIBRATION_SAMPLES, FEWEST_VARIED_SAMPLES = 300, 200
MOST_F1_LOSS, MOST_RECALL_LOSS = 0.01, 0.1
MOST_FLOAT_ERROR = 0.01
GOOD_AGREEMENT = 0.97  # below it, a file that does no harm on a few people may only be lucky
# Pictures have rare outliers that are better clipped. A sequence model's extremes carry its meaning.
PERCENTILES = {3: (99.99, 100.0, 99.9), 2: (100.0, 99.99, 99.9)}
CPU_ONLY = (nn.RNNBase, nn.MultiheadAttention)  # no Coral maps these, so nothing is gained by fixing their ranges


@dataclass(frozen=True)
class Export:
    model: bytes
    precision: str
    trials: list[Summary]  # torch first, then each file that was tried


class _Contest:
    """Files, each held against the network itself."""

    def __init__(self, name: str, network: nn.Module, validation: Samples) -> None:
        self._name, self._validation, self._expected = name, validation, run_on(in_torch(network), validation)
        self._reference = summary(validation, self._expected)
        self._trials = [_trial("torch", self._reference, 1.0, "")]
        self.passed: list[tuple[Summary, str, bytes]] = []

    def enter(self, label: str, precision: str, model: bytes) -> bool:
        """Whether it is good enough to stop at."""
        scores = run_on(Network(model), self._validation)
        if precision == "float" and not np.allclose(scores, self._expected, atol=MOST_FLOAT_ERROR):
            raise ObrError(f"The exported {self._name} model does not agree with torch, even in float. Choose another.")
        figures = summary(self._validation, scores)
        agreement = float(np.mean(predict(scores) == predict(self._expected)))
        harm = "" if precision == "float" else harm_done(self._reference, figures)
        self._trials.append(trial := _trial(label, figures, agreement, harm))
        if not harm:
            self.passed.append((trial, precision, model))
        return not harm and agreement >= GOOD_AGREEMENT

    def winner(self) -> Export:
        best, precision, model = max(self.passed, key=lambda each: each[0]["agreement"])
        for trial, *_ in self.passed:
            trial["harm"] = "" if trial is best else "agrees with torch less often than another"
        return Export(model, precision, self._trials)


def export(name: str, network: nn.Module, calibration: Samples, validation: Samples, precision: str) -> Export:
    contest, example = _Contest(name, network, validation), validation[0][0]
    exact = to_float(network, example)
    if precision == "int8" and not any(isinstance(module, CPU_ONLY) for module in network.modules()):
        try:
            for label, model in _int8_files(network, exact, calibration, example):
                if contest.enter(label, "int8", model):
                    break
        except (RuntimeError, ValueError) as error:  # of the quantiser or LiteRT; it must not cost the training
            log.warning("The %s model cannot be made INT8 (%.200s).", name, error)
    if precision == "int8" and example.ndim == 2 and not contest.passed:  # on pictures it is slower than float
        contest.enter("INT8 weights", "int8_weights", to_int8_weights(exact))
    if not contest.passed:
        contest.enter("float", "float", exact)
    result = contest.winner()
    harms = "; ".join(f"{trial['file']} {trial['harm']}" for trial in result.trials if trial["harm"])
    if result.precision != "int8" and harms:
        log.warning("The %s model is kept as %s, which no Coral runs: %s.", name, result.precision, harms)
    return result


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


def ranges_on(model: bytes, samples: Samples) -> Ranges:
    """A few samples are enough if each is varied afresh."""
    chosen = samples.spread(CALIBRATION_SAMPLES)
    count = max(len(chosen), FEWEST_VARIED_SAMPLES * samples.augmented)
    return Ranges(model, (samples[at][0] for at in np.resize(chosen, count)))


def _int8_files(network: nn.Module, exact: bytes, samples: Samples, example: Floats) -> Iterator[tuple[str, bytes]]:
    """The cheapest to make first."""
    ranges, percentiles = ranges_on(exact, samples), PERCENTILES[example.ndim]
    for percentile in percentiles:
        yield f"INT8 to percentile {percentile:g}", to_int8(exact, ranges, percentile)
    if any(parameter.requires_grad for parameter in network.parameters()):
        tuned = to_float(tuned_for_int8(network, samples, percentiles[0]), example)
        yield "INT8 after fine-tuning", to_int8(tuned, ranges_on(tuned, samples), percentiles[0])


def _trial(file: str, figures: Summary, agreement: float, harm: str) -> Summary:
    recall = {name: each["recall"] for name, each in figures["per_class"].items() if each["frames"]}
    scores = {name: figures[name] for name in ("accuracy", "macro_f1")}
    return {"file": file, **scores, "agreement": agreement, "recall": recall, "harm": harm}
