"""Precision-recall curves. Importing this needs the "plot" extra."""

from collections.abc import Mapping
from pathlib import Path

from matplotlib.figure import Figure

from oovtrans.drafts import replacing
from oovtrans.retrieval.judging import RECALLS, Measures


def draw(runs: Mapping[str, Measures], path: Path) -> None:
    figure = Figure(figsize=(7, 5), layout="constrained")
    axes = figure.add_subplot(xlabel="recall", ylabel="interpolated precision", ylim=(0, 1.02))
    for name, (average, precisions) in runs.items():
        axes.plot(RECALLS, precisions, marker="o", label=f"{name}, MAP {average:.3f}")
    axes.grid(alpha=0.3)
    axes.legend()
    with replacing(path) as draft:
        figure.savefig(draft, dpi=100)
