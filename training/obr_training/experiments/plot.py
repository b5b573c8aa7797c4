"""An experiment's plots, side by side in one picture."""

import io
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from obr_training.experiments.design import Plot
from obr_training.experiments.table import Line


@rc_context({"text.parse_math": False})  # a class's name may hold dollars
def to_png(title: str, plots: Sequence[Plot], lines: Sequence[Line]) -> bytes:
    widths = [max(5, 0.25 * len({line.names.get(plot.x) for line in lines})) for plot in plots]
    figure = Figure((sum(widths), 5), layout="constrained")
    figure.suptitle(title)
    for plot, axes in zip(plots, figure.subplots(1, len(plots), squeeze=False, width_ratios=widths)[0], strict=True):
        _draw(axes, plot, lines)
    figure.savefig(file := io.BytesIO(), format="png", dpi=120)
    return file.getvalue()


def _draw(axes: Axes, plot: Plot, lines: Sequence[Line]) -> None:
    """Bars over a column of names, and points over a column of numbers. Whiskers are one standard deviation."""
    series: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        series[" ".join(line.names[name] for name in plot.series if name in line.names)].append(line)
    ticks = list(dict.fromkeys(line.names[plot.x] for line in lines if plot.x in line.names))
    width = 0.8 / len(series)
    for at, (label, own) in enumerate(series.items()):
        heights, errors = np.array(
            [(line.figures[plot.y].mean, line.figures[plot.y].deviation) for line in own], float
        ).T
        if ticks:
            places = [ticks.index(line.names[plot.x]) - 0.4 + (at + 0.5) * width for line in own]
            axes.bar(places, heights, width, yerr=np.nan_to_num(errors), label=label)
        else:
            across = np.array([line.figures[plot.x].mean for line in own], float)
            axes.errorbar(across, heights, np.nan_to_num(errors), fmt="o", label=label)
            for line, x, y in zip(own, across, heights, strict=True):
                words = " ".join(value for name, value in line.names.items() if name not in plot.series)
                axes.annotate(words, (x, y), (4, 4), textcoords="offset points", fontsize="x-small")
    if ticks:
        axes.set_xticks(range(len(ticks)), ticks, rotation=45, ha="right", rotation_mode="anchor")
    else:
        axes.set_xscale("log")
        axes.xaxis.set(major_formatter="{x:g}", minor_formatter="")
    axes.set(xlabel=plot.x, ylabel=plot.y)
    axes.legend(fontsize="small")
