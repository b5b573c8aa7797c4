"""`obr evaluate`"""

import json
from argparse import Namespace
from contextlib import ExitStack
from itertools import chain, count
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.core.metrics.events import MIN_TIOU
from obr_ros.evaluation.evaluate import Options, evaluate
from obr_ros.evaluation.study import Study
from obr_ros.io.files import is_input, written_whole
from obr_ros.io.labels.sheet import heading
from obr_ros.io.params import parse_pairs, write_params
from obr_ros.report.evaluation_page import write_evaluation
from obr_ros.report.evaluation_text import summary_lines

METRICS, TUNED, PAGE = "evaluation.json", "tuned.yaml", "evaluation.html"


def main(args: Namespace) -> None:
    paths = _outputs(args.out or args.results, [*args.labels, args.map, args.clips, *args.params])
    study = Study(args.results, args.labels, args.map, args.clips, args.fps)
    by = [heading(column) for column in args.by]
    min_tiou = MIN_TIOU if args.tiou is None else args.tiou
    evaluation = evaluate(study, Options(args.params, parse_pairs(args.set), by, min_tiou, args.max_false_per_hour))
    with ExitStack() as stack:
        metrics, page, tuned = (stack.enter_context(written_whole(path)) for path in paths)
        metrics.write_text(json.dumps(evaluation.metrics, indent=2, allow_nan=False) + "\n", "utf-8")
        tuned.write_text(write_params(evaluation.parameters), "utf-8")
        write_evaluation(page, evaluation.metrics, evaluation.timelines)
    print("\n".join(summary_lines(evaluation.metrics, by)))
    print(f"\nWrote {paths[1]}, {METRICS} and {paths[2].name}")


def _outputs(out: Path, inputs: list[Path | str | None]) -> tuple[Path, Path, Path]:
    """A rerun replaces the evaluation that is there, and nothing else."""
    names = chain([TUNED], (f"tuned-{number}.yaml" for number in count(2)))
    paths = out / METRICS, out / PAGE, next(out / name for name in names if not is_input(out / name, inputs))
    for path in filter(Path.exists, paths):
        if is_input(path, inputs) or not (paths[0].exists() and paths[1].exists()):
            raise ObrError(f"{path} is not an earlier evaluation's, and would be overwritten. Choose another --out.")
    return paths
