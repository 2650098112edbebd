"""A table as a figure. Its first column labels the rows, and its other columns are the series."""

import io
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler

from errmine.evaluation.report import Table
from errmine.render.plain import visible

BLUE, ORANGE = "#0072b2", "#d55e00"
_COLOURS = [BLUE, "#e69f00", "#009e73", "#cc79a7", "#56b4e9", ORANGE]  # Okabe and Ito's
_BARS_WIDTH = 0.8  # of a row's bars together, as a share of the distance between rows
_DARK_CELL = 0.55  # a cell with a larger share is dark enough to need white text
_STYLE: Any = {
    "axes.prop_cycle": cycler(color=_COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "legend.frameon": False,
    "svg.fonttype": "none",  # text stays text, which can be edited for a paper
    "svg.hashsalt": "errmine",
    "text.parse_math": False,  # labels come from users
}


def image(draw: Callable[[Figure], None], image_format: str, dpi: int = 130) -> bytes:
    """Call `draw` on a figure in errmine's style, and return an SVG or a PNG. The same drawing gives the same bytes."""
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # once for each letter of a name in another script
        figure, file = Figure(), io.BytesIO()
        draw(figure)
        metadata = {"Creator": "errmine", "Date": None} if image_format == "svg" else {"Software": "errmine"}
        figure.savefig(file, format=image_format, dpi=dpi, metadata=metadata, bbox_inches="tight")
    return file.getvalue()


def plotted(table: Table, image_format: str) -> bytes:
    """The kind of figure that the table names in `plot`, as an SVG or a PNG."""

    def draw(figure: Figure) -> None:
        figure.set_size_inches(7, 5 if table.plot == "matrix" else 3.6)
        axes = figure.subplots()
        plotters = {"bars": _bars, "lines": _lines, "matrix": _matrix, "calibration": _calibration}
        plotters[str(table.plot)](axes, table)
        axes.set_title(table.title, loc="left", fontsize=10, wrap=True)

    return image(draw, image_format)


def _series(table: Table) -> dict[str, list[float]]:
    """Each column of measurements, by its heading. Columns of labels or counts are left out."""
    series = {}
    for at, name in enumerate(table.header[1:], 1):
        values = [row[at] for row in table.rows]
        if any(isinstance(value, float) for value in values):
            series[name] = [np.nan if value is None else value for value in values]
    return series


def _bars(axes: Axes, table: Table) -> None:
    series, places = _series(table), np.arange(len(table.rows))
    width = _BARS_WIDTH / len(series)
    for number, (name, values) in enumerate(series.items()):
        axes.bar(places - _BARS_WIDTH / 2 + width * (number + 0.5), values, width, label=name)
    axes.set_xticks(places, [visible(str(row[0])) for row in table.rows], rotation=30, ha="right")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _lines(axes: Axes, table: Table) -> None:
    for (name, values), marker in zip(_series(table).items(), "os^vD*", strict=False):
        axes.plot([row[0] for row in table.rows], values, marker=marker, label=name, clip_on=False)
    axes.set(xlabel=table.header[0], ylim=(0, 1))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _calibration(axes: Axes, table: Table) -> None:
    axes.plot([0, 1], [0, 1], color="#999", linestyle="--", label="ideal")
    _lines(axes, table)


def _matrix(axes: Axes, table: Table) -> None:
    """A confusion matrix: counts, each shaded by its share of its row."""
    counts = np.array([row[1:] for row in table.rows], float)
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for row, column in np.argwhere(counts).tolist():
        colour = "white" if shares[row, column] > _DARK_CELL else "black"
        axes.text(column, row, f"{counts[row, column]:.0f}", ha="center", va="center", color=colour, fontsize=8)
    axes.set_xticks(range(counts.shape[1]), [visible(name) for name in table.header[1:]], rotation=45, ha="right")
    axes.set_yticks(range(len(counts)), [visible(str(row[0])) for row in table.rows])
    axes.set(xlabel="classified as", ylabel="actual")
