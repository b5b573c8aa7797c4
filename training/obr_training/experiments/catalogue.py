"""Each experiment at its paper's size."""

from collections.abc import Iterator
from itertools import combinations

from obr_training.experiments.design import CONFOUNDER_USES, SPLITS, Experiment, Plot, Result, Row

SCORES = ("accuracy", "balanced_accuracy", "weighted_f1", "macro_f1")
EVENTS = ("events", "recall", "precision", "false_per_minute", "time_to_detect_s", "fragmentation")
BLOCKS = tuple("+".join(each) for count in (1, 2, 3) for each in combinations(("pose", "gaze", "face"), count))
WINDOWS = tuple(
    f"{span}/{step}/{samples}"
    for span in (10, 20, 30, 40, 50)
    for step in sorted({10, span // 2, span})
    for samples in (span // 2, span)
)
BEST_WINDOW = {"model": ("transformer",), "window": ("50/10/50",)}
EDGE = {"backbone": ("edge_m",), "size": ("320",)}


def _pick(figures: Result, *names: str) -> Row:
    return {name: figures[name] for name in names}


def _scores(result: Result) -> Iterator[Row]:
    yield _pick(result["test"], *SCORES) | {"test_samples": result["test"]["frames"]}


def _cost(result: Result) -> Iterator[Row]:
    yield _pick(result["test"], "accuracy", "macro_f1") | result["cost"]


def _classes(result: Result) -> Iterator[Row]:
    for name, figures in result["test"]["per_class"].items():
        if figures["frames"]:
            yield {"class": name, **_pick(figures, "f1", "precision", "recall"), "test_samples": figures["frames"]}


def _files(result: Result) -> Iterator[Row]:
    yield from result["files"]


def _heads(result: Result) -> Iterator[Row]:
    for head, method in {"none": "frame_only", "gate": "paper_gate"}.items():
        yield {"head": head, "macro_f1": result["macro_f1"], **_pick(result["methods"][method], *EVENTS)}


def _methods(result: Result) -> Iterator[Row]:
    for method, figures in result["methods"].items():
        yield {"method": method, **_pick(figures, *EVENTS)}


EXPERIMENTS = {
    "features": Experiment(
        "Feature combinations by model",
        "Pose matters most, all three blocks together do best (macro-F1 0.897), and both temporal models beat the MLP.",
        "sequence",
        {"blocks": BLOCKS, "model": ("mlp", "lstm", "transformer"), "window": ("30/10/30",)},
        _scores,
        (Plot("blocks", "macro_f1", ("model", "window")),),
        for_stills={"blocks": BLOCKS, "model": ("mlp",)},
    ),
    "windows": Experiment(
        "Span, step and samples",
        "A smaller step is always better, and the longest span at step 10 is best (macro-F1 0.957).",
        "sequence",
        {"model": ("transformer",), "window": WINDOWS},
        _scores,
        (Plot("window", "macro_f1", ("model",)),),
    ),
    "cost": Experiment(
        "Size, operations and time against F1",
        "The MLP is the cheapest and the worst (macro-F1 0.67), and the Transformer is the best trade (0.94 to 0.96).",
        "sequence",
        {
            "model": ("mlp", "mlp_window", "lstm", "transformer", "tcn"),
            "window": ("10/5/5", "10/10/5", "40/10/40", "50/10/50"),
        },
        _cost,
        tuple(Plot(x, "macro_f1", ("model",)) for x in ("parameters", "multiply_adds", "cpu_ms")),
    ),
    "classes": Experiment(
        "Best and worst classes",
        "Every class has an F1 of about 0.9 or more. Long, distinct postures do best, and brief movements worst.",
        "sequence",
        BEST_WINDOW,
        _classes,
        (Plot("class", "f1", ("model", "window")),),
        ranked_by="f1",
        for_stills={"model": ("mlp",)},
    ),
    "leak": Experiment(
        "A split of overlapping windows against a split of people",
        "Macro-F1 is 0.957 at step 10 and 0.301 with no overlap, which it puts down to the step.",
        "sequence",
        {**BEST_WINDOW, "window": ("50/10/50", "50/25/50", "50/50/50"), "split": SPLITS},
        _scores,
        (Plot("window", "macro_f1", ("model", "split")),),
    ),
    "backbones": Experiment(
        "Backbones and resolutions against speed and macro-F1",
        "Past 320 px macro-F1 gains little and speed falls steeply; its own network at 320 px is the best trade.",
        "frame",
        {
            "backbone": ("mobilenetv3_large_100.ra_in1k", "efficientnet_b0.ra_in1k", "edge_m"),
            "size": ("224", "320", "416", "512", "640"),
        },
        _cost,
        tuple(Plot(x, y, ("backbone",)) for x, y in (("size", "macro_f1"), ("size", "cpu_ms"), ("cpu_ms", "macro_f1"))),
    ),
    "precision": Experiment(
        "Float against INT8",
        "INT8, calibrated on 200 to 500 pictures, is faster on a CPU and keeps the model's accuracy.",
        "precision",
        EDGE,
        _files,
        tuple(Plot("file", y, ("backbone", "size")) for y in ("macro_f1", "cpu_ms")),
    ),
    "confounders": Experiment(
        "Confounder classes by temporal head",
        "False alerts a minute: 1.80 with neither, 1.20 with the classes, 0.55 with the head, and 0.30 with both.",
        "alerts",
        {**EDGE, "confounders": CONFOUNDER_USES},
        _heads,
        tuple(Plot("confounders", y, ("backbone", "size", "head")) for y in ("false_per_minute", "recall")),
    ),
    "gate": Experiment(
        "The gate against its baselines",
        "The gate gives fewer false and fewer fragmented alerts than single frames or smoothing do.",
        "alerts",
        EDGE,
        _methods,
        tuple(Plot("method", y, ("backbone", "size")) for y in ("false_per_minute", "recall", "time_to_detect_s")),
    ),
}
