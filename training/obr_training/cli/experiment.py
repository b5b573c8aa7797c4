"""`obr-train experiment`"""

import logging
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from obr_ros.analysis.notes import kept_notes
from obr_ros.core.errors import ObrError, listed
from obr_ros.io.params import parse_pairs
from obr_training.cli.options import executor_of, reading_of, source_of
from obr_training.data.dataset import Dataset
from obr_training.data.reading import Reading
from obr_training.data.source import Source, find_source
from obr_training.experiments.catalogue import EXPERIMENTS
from obr_training.experiments.design import Cell, Experiment, Row, Trial, cells
from obr_training.experiments.drives import Drives, other_drives, own_drives, without
from obr_training.experiments.results import check_free, write_results
from obr_training.experiments.run import run
from obr_training.experiments.table import SEED

log = logging.getLogger(__name__)

Plan = list[tuple[Cell, Trial]]  # each cell names its seed too


def main(args: Namespace) -> None:
    experiment, source = EXPERIMENTS[args.name], source_of(args)
    with kept_notes() as notes:
        axes = experiment.varied(parse_pairs(args.vary), source.kind == "stills")
        plan = _plan(experiment, cells(axes), source, args)
        if args.list:
            print(*(f"{axis}={','.join(values)}" for axis, values in axes.items()), f"{len(plan)} runs", sep="\n")
            return
        check_free(args.out, args.name, args.overwrite)
        _check(experiment, plan, source, args.drives)
        landmarks = any(trial.recipe.has_sequence or trial.recipe.frame.crop == "seat" for _, trial in plan)
        with executor_of(args) as executor:
            reading = replace(reading_of(args, executor), landmarks=landmarks, pictures=experiment.reads_pictures)
            data, drives = _read(experiment, source, reading, args.drives)
            plan = _possible(plan, data)
            names = {trial: " ".join(map("=".join, cell.items())) for cell, trial in plan}
            results = run(names, data, drives, executor, reading.cache)
    rows: list[Row] = [{**cell, **row} for cell, trial in plan for row in experiment.rows(results[trial])]
    notes += [note for _, trial in plan for note in results[trial]["notes"]]
    print(write_results(args.out, args.name, experiment, rows, _options(args), notes))
    print(f"\nWrote {args.out / args.name}.md, with its CSV files and plots")


def _plan(experiment: Experiment, grid: Sequence[Cell], source: Source, args: Namespace) -> Plan:
    """Seed by seed, so that a run which is cut short has a whole table for --seeds 1."""
    plan: Plan = []
    for seed in range(args.seeds):
        for cell in grid:
            trial = experiment.trial(cell, seed, parse_pairs(args.set), args.samples)
            if source.kind == "stills":
                trial = replace(trial, recipe=trial.recipe.for_stills())
            plan.append(({**cell, SEED: str(trial.recipe.seed)}, trial))
    return plan


def _check(experiment: Experiment, plan: Plan, source: Source, drives: Path | None) -> None:
    if drives and experiment.measure != "alerts":
        raise ObrError("--drives is for the experiments that score alerts.")
    if experiment.measure == "alerts" and source.kind == "stills" and not drives:
        raise ObrError("Alerts take time, and stills have none. Give labelled recordings to score with --drives.")
    if experiment.reads_pictures:
        from obr_training.models.frame import check_frame_model  # torch takes seconds

        for _, trial in plan:
            check_frame_model(trial.recipe.frame.model)


def _read(
    experiment: Experiment, source: Source, reading: Reading, apart: Path | None
) -> tuple[Dataset, Drives | None]:
    if apart:
        drives, people = other_drives(find_source(str(apart), reading.topic), reading)
        return without(source.read(reading), people), drives
    return source.read(reading), own_drives(source, reading) if experiment.measure == "alerts" else None


def _possible(plan: Plan, data: Dataset) -> Plan:
    """A cell that lacks one of its blocks would repeat another, under a false name."""
    wanted = {block for cell, _ in plan if "blocks" in cell for block in cell["blocks"].split("+")}
    if not (absent := wanted - data.columns.blocks.keys()):
        return plan
    cause = f"The data has no block {listed(sorted(absent))}, but has {listed(data.columns.blocks)}."
    if not (plan := [(cell, trial) for cell, trial in plan if absent.isdisjoint(trial.recipe.sequence.blocks)]):
        raise ObrError(cause)
    log.warning("%s Those combinations are left out.", cause)
    return plan


def _options(args: Namespace) -> list[str]:
    """Those that decide the result."""
    single = {"seeds": args.seeds, "samples": args.samples, "drives": args.drives, "map": args.map, "topic": args.topic}
    given = [*single.items(), ("classes", args.classes), ("fps", args.fps != 30 and args.fps)]
    given += [(name, value) for name in ("labels", "params", "vary", "set") for value in getattr(args, name)]
    return [args.data, *(f"--{name}={value}" for name, value in given if value)]
