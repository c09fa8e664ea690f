"""Precision against the number of extracted terms, as in Figures 3 and 4 of Yang et al. (2010)."""

from collections.abc import Iterable
from math import ceil
from pathlib import Path

import matplotlib
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names

from graphterm.export.cells import one_line

# matplotlib's own font has no Chinese, which a corpus's or a run's name may hold.
_CHINESE_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Microsoft YaHei", "SimHei"),
    *("PingFang SC", "Hiragino Sans GB", "WenQuanYi Zen Hei"),
)
_MARKERS = "os^vDPX<>*h"  # one more than there are colours, so that their pairs differ
_DASHES = ("-", "--", ":", "-.")  # the next one each time that the colours start again
_COLOURS = matplotlib.color_sequences["tab10"]
_LEGEND_ROW = 0.22  # inches


def save_precision_plots(curves: pd.DataFrame, paths: Iterable[Path]) -> None:
    """One panel for each corpus, and one line for each run."""
    fonts = ["DejaVu Sans", *sorted(set(_CHINESE_FONTS).intersection(get_font_names()))]
    with matplotlib.rc_context({"font.family": fonts, "text.parse_math": False}):
        figure = _draw(curves)
        for path in paths:
            figure.savefig(path, dpi=150, metadata={"CreationDate": None})


def _draw(curves: pd.DataFrame) -> Figure:
    corpora, runs = curves.groupby("corpus", sort=False), curves["run"].unique()
    across = min(corpora.ngroups, 2)
    down = ceil(corpora.ngroups / across)
    size = (5.5 * across + 2, max(4 * down, _LEGEND_ROW * len(runs) + 0.5))
    figure = Figure(figsize=size, layout="constrained")
    for place, (corpus, table) in enumerate(corpora, 1):
        axes = figure.add_subplot(down, across, place)
        for number, (_, curve) in enumerate(table.groupby("run", sort=False)):
            axes.plot(
                curve["n"],
                100 * curve["precision"],
                color=_COLOURS[number % len(_COLOURS)],
                linestyle=_DASHES[number // len(_COLOURS) % len(_DASHES)],
                linewidth=1.2,
                marker=_MARKERS[number % len(_MARKERS)],
                markersize=4,
                markevery=5,
            )
        axes.set(title=one_line(str(corpus)), xlabel="Extracted terms (N)", ylabel="Precision (%)")
        axes.set(xlim=(0, None), ylim=(0, None))
        axes.grid(alpha=0.3)
    labels = [one_line(run) for run in runs]
    figure.legend(
        figure.axes[0].lines, labels, loc="outside right upper", frameon=False, handlelength=3.5
    )
    return figure
