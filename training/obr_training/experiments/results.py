"""The files that an experiment leaves."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from obr_ros.core.errors import ObrError
from obr_ros.io.files import written_whole
from obr_training.experiments.design import Experiment, Row
from obr_training.experiments.plot import to_png
from obr_training.experiments.table import averaged, flat, plain, to_csv, to_markdown

ENDINGS = (".csv", "_runs.csv", ".png", ".md")


def check_free(out: Path, name: str, overwrite: bool) -> None:
    out.mkdir(parents=True, exist_ok=True)
    for path in (out / f"{name}{ending}" for ending in ENDINGS):
        if path.exists() and not overwrite:
            raise ObrError(f"{path} exists. Choose another --out, or give --overwrite.")


def write_results(
    out: Path, name: str, experiment: Experiment, rows: Sequence[Row], options: Sequence[str], notes: Sequence[str]
) -> str:
    """Returns the table."""
    lines = averaged(rows, experiment.ranked_by)
    page = [
        f"# {experiment.title}",
        f"The paper: {experiment.claim}",
        "    " + shlex.join(["obr-train", "experiment", name, *options]).replace("\n", "\n    "),
        table := to_markdown(lines),
        "Figures are the mean ± the standard deviation over the seeds.",
        f"![Plots]({name}.png)",
        "\n".join(f"- {plain(note)}" for note in dict.fromkeys(notes)),
    ]
    tables = to_csv([flat(line) for line in lines]), to_csv(rows)
    contents = *map(str.encode, tables), to_png(experiment.title, experiment.plots, lines), "\n\n".join(page).encode()
    for ending, content in zip(ENDINGS, contents, strict=True):
        with written_whole(out / f"{name}{ending}") as draft:
            draft.write_bytes(content)
    return table
