"""The paper's experiments (sections 7.2 to 7.4), by cross-validation over the terms given."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from oovtrans.evaluation.metrics import Rate, Table, top_rates
from oovtrans.methods import Method
from oovtrans.ranking.model import Example, Floats
from oovtrans.ranking.training import Group, Learner, designs, held_out_scores, ranking_svm, with_candidates

TOPS = 1, 2, 3
JIANG_FEATURES = ["PV", "CV", "NR", "BNR"]
SWEEPS: dict[str, tuple[str, Sequence[float | str]]] = {
    "alpha": ("Least cohesion α", (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)),
    "initial": ("Initial ranking", ("S_Rank", "R_Rank", "D_Rank")),
    "snippets": ("Snippets read", (10, 50, 100, 150, 200)),
}


def _classifier(estimator: LinearSVC | LogisticRegression, groups: Sequence[Group]) -> Floats:
    """Weights that tell right from wrong candidates one at a time, with no regard to their term."""
    labels = np.concatenate([example.right for _, example in groups])
    return estimator.fit(np.vstack([design for design, _ in groups]), labels).coef_[0]


def _rates(
    examples: Sequence[Example], method: Method, names: list[str] | None = None, learn: Learner = ranking_svm
) -> tuple[int, list[Rate | None]]:
    judged = with_candidates(examples)
    _, groups = designs(judged, names or list(judged[0].features[0]), method.pieces)
    ranks: list[int | None] = [None] * (len(examples) - len(judged))
    for example, scores in zip(judged, held_out_scores(groups, learn), strict=True):
        ordered = example.right[np.argsort(-scores, kind="stable")]
        ranks.append(int(ordered.argmax()) + 1 if ordered.any() else None)
    return top_rates(ranks, TOPS)


def _table(title: str, rows: dict[str, tuple[int, list[Rate | None]]]) -> Table:
    return Table(title, [f"top-{top}" for top in TOPS], rows)


def compare(examples: Sequence[Example], method: Method) -> Table:
    entropy = partial(_classifier, LogisticRegression(C=10, max_iter=1000))
    rows = {
        "Ranking SVM": _rates(examples, method),
        "SVM": _rates(examples, method, learn=partial(_classifier, LinearSVC(dual=False))),
        f"Maximum entropy ({'+'.join(JIANG_FEATURES)})": _rates(examples, method, JIANG_FEATURES, entropy),
    }
    return _table("Rankers", rows)


def ablate(examples: Sequence[Example], method: Method) -> Table:
    names = list(with_candidates(examples)[0].features[0])
    rows = {f"-{name}": _rates(examples, method, [other for other in names if other != name]) for name in names}
    return _table("One feature left out", {"all features": _rates(examples, method)} | rows)


def sweep(examples_under: Callable[[Method], Sequence[Example]], method: Method) -> Iterator[Table]:
    for setting, (title, values) in SWEEPS.items():
        varied = {str(value): replace(method, **{setting: value}) for value in values}  # type: ignore[arg-type]
        yield _table(title, {label: _rates(examples_under(other), other) for label, other in varied.items()})
