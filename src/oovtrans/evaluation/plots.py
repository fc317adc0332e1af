"""An evaluation as one picture: reliability, precision against coverage, and a panel for each table."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from oovtrans.drafts import replacing
from oovtrans.errors import InputError, MissingExtraError
from oovtrans.evaluation.metrics import Outcome, Table

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ImportError as error:
    raise MissingExtraError.needed("--plot", "plot") from error

FORMATS = ".png", ".svg", ".pdf"
_EDGES = [0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95]


def check_format(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise InputError.at(path, f"a plot's name must end in one of {', '.join(FORMATS)}.")


def _confidence(reliability: Axes, coverage: Axes, outcomes: Sequence[Outcome]) -> None:
    confidence = np.array([outcome.confidence for outcome in outcomes])
    right = np.array([outcome.rank == 1 for outcome in outcomes])
    bins = np.digitize(confidence, _EDGES)
    points = [(confidence[bins == at].mean(), right[bins == at].mean(), (bins == at).sum()) for at in np.unique(bins)]
    reliability.plot([0, 1], [0, 1], color="lightgrey")
    reliability.plot(*np.array(points).T[:2], marker="o")
    for x, y, count in points:
        reliability.annotate(str(count), (x, y), xytext=(4, -10), textcoords="offset points", fontsize=8)
    reliability.set(title="Reliability (with terms per bin)", xlabel="confidence", ylabel="share right")

    answered = np.arange(1, len(right) + 1)
    coverage.plot(answered / len(right), right[np.argsort(-confidence, kind="stable")].cumsum() / answered)
    coverage.set(title="Precision against coverage", xlabel="share of terms, surest first", ylabel="share right")
    coverage.grid(alpha=0.3)


def _first_column(axes: Axes, table: Table) -> None:
    rates = {name: rates[0] for name, (_, rates) in table.rows.items() if rates[0]}
    value, low, high = np.array(list(rates.values())).T
    axes.errorbar(value, range(len(rates)), xerr=np.abs([value - low, high - value]), fmt="o", markersize=4)
    axes.set_yticks(range(len(rates)), list(rates), fontsize=min(9, 240 / len(rates)), parse_math=False)
    axes.invert_yaxis()
    axes.set(title=table.title, xlabel=table.columns[0])
    axes.grid(axis="x", alpha=0.3)


def plot(outcomes: Sequence[Outcome], tables: Sequence[Table], path: Path) -> None:
    rows = (len(tables) + 4) // 3
    figure = Figure(figsize=(15, 4.5 * rows), layout="constrained")
    reliability, coverage, *panels = (figure.add_subplot(rows, 3, at + 1) for at in range(len(tables) + 2))
    _confidence(reliability, coverage, outcomes)
    for axes, table in zip(panels, tables, strict=True):
        _first_column(axes, table)
    with replacing(path) as draft:
        figure.savefig(draft, dpi=90)
