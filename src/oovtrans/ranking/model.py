"""A trained ranker with its calibration, applied with numpy, and the file that holds it."""

import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, pairwise
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oovtrans.drafts import replacing
from oovtrans.errors import InputError
from oovtrans.files import Source
from oovtrans.methods import METHODS, method_named
from oovtrans.models import FOLDER

FORMAT = 1
Floats = NDArray[np.float64]
Features = Sequence[Mapping[str, float]]


class Example(NamedTuple):
    """One term's candidates. `complete` is false where its list of right renderings may lack some."""

    features: Features
    right: NDArray[np.bool_]
    complete: bool = True

    @property
    def usable(self) -> bool:
        """Whether it shows a preference: a right candidate and a wrong one."""
        return bool(self.right.any() and not self.right.all())


class Judged(NamedTuple):
    number: int  # of the candidate, among its term's
    score: float
    chance: float  # that it is right


def compressed(features: Features, names: Sequence[str]) -> Floats:
    """Features on a log scale. LR becomes its distance from 1, which is where the paper wants it."""
    values = np.array([*map(itemgetter(*names), features)], np.float64).reshape(len(features), len(names))
    scaled = np.sign(values) * np.log1p(np.abs(values))
    if "LR" in names:
        scaled[:, names.index("LR")] = np.abs(np.log(values[:, names.index("LR")].clip(1e-3)))
    return scaled


def ramps(values: Floats, knots: Floats) -> Floats:
    """Each feature as ramps from 0 to 1 between its knots, so that a linear model can bend."""
    widths = np.maximum(np.diff(knots), 1e-9)
    return ((values[:, :, None] - knots[:, :-1]) / widths).clip(0, 1).reshape(len(values), -1)


def standing(scores: list[float]) -> list[tuple[float, ...]]:
    """How each of one term's scores compares with its rivals'."""
    best, runner_up, *_ = [*sorted(scores, reverse=True), max(scores, default=0) - 2, 0]
    leads = [best - runner_up if score == best else 0 for score in scores]
    return [
        (x, best - x, min(best - x, 0.5), min(lead, 2), min(lead, 0.5)) for x, lead in zip(scores, leads, strict=True)
    ]


def _descending(values: list[float]) -> list[float]:
    """Isotonic regression: neighbours that are out of order share their mean."""
    pools: list[tuple[float, int]] = []
    for total in values:
        size = 1
        while pools and pools[-1][0] / pools[-1][1] < total / size:
            total, size = total + pools[-1][0], size + pools.pop()[1]
        pools.append((total, size))
    return [total / size for total, size in pools for _ in range(size)]


@dataclass(frozen=True)
class Model:
    method: str
    names: list[str]
    knots: Floats  # (feature, knot)
    weights: Floats  # the Ranking SVM's, one for each ramp
    calibration: Floats  # a logistic regression's: the ramps, the standing, then a constant

    def judge(self, terms: Sequence[Features]) -> list[list[Judged]]:
        """Each term's candidates, by falling score. A lower score is never likelier."""
        candidates = [features for term in terms for features in term]
        if not candidates:
            return [[] for _ in terms]
        design = ramps(compressed(candidates, self.names), self.knots)
        scores, edges = (design @ self.weights).tolist(), [*pairwise([0, *accumulate(map(len, terms))])]
        rivalry = [row for start, end in edges for row in standing(scores[start:end])]
        logits = np.hstack([design, rivalry]) @ self.calibration[:-1] + self.calibration[-1]
        chances, judged = (1 / (1 + np.exp(-logits.clip(-30, 30)))).tolist(), []
        for start, end in edges:
            order = sorted(range(start, end), key=scores.__getitem__, reverse=True)
            pooled = zip(order, _descending([chances[at] for at in order]), strict=True)
            judged.append([Judged(at - start, scores[at], chance) for at, chance in pooled])
        return judged

    def contributions(self, features: Mapping[str, float]) -> dict[str, float]:
        """What each feature adds to a candidate's score."""
        parts = ramps(compressed([features], self.names), self.knots) * self.weights
        return dict(zip(self.names, parts.reshape(len(self.names), -1).sum(axis=1).tolist(), strict=True))

    def save(self, path: Source) -> None:
        header = json.dumps({"format": FORMAT, "method": self.method, "features": self.names})
        with replacing(path) as draft, draft.open("wb") as stream:
            np.savez(stream, header=header, knots=self.knots, weights=self.weights, calibration=self.calibration)

    @classmethod
    def load(cls, path: Source) -> "Model":
        remedy = "Make one with: oovtrans train --data PAIRS.tsv"
        if not Path(path).is_file():
            raise InputError.at(path, f"there is no such model. {remedy}")
        try:
            with np.load(path) as arrays:
                header = json.loads(str(arrays["header"]))
                if header["format"] > FORMAT:
                    raise InputError.at(path, "is a model from a newer oovtrans. Upgrade oovtrans, or train it again.")
                numbers = [arrays[name].astype(np.float64) for name in ("knots", "weights", "calibration")]
            model = cls(METHODS[header["method"]].name, [*map(str, header["features"])], *numbers)
            if not np.isfinite(model.judge([[dict.fromkeys(model.names, 1.0)]])).all():
                raise ValueError
        except (
            ValueError,
            KeyError,
            TypeError,
            IndexError,
            EOFError,
            OSError,
            zipfile.BadZipFile,
            zlib.error,
        ) as error:
            raise InputError.at(path, f"is damaged, or is not an oovtrans model. {remedy}") from error
        return model


def shipped_file(method: str) -> Path:
    return FOLDER / f"{method_named(method).name}.model"


@cache
def shipped(method: str) -> Model:
    return Model.load(shipped_file(method))


def choose_model(path: Source | None, method: str | None) -> Model:
    """The user's model, or else the one shipped for the method."""
    if path is None:
        return shipped(method or "best")
    model = Model.load(path)
    if method and method != model.method:
        raise InputError.at(path, f"was trained with --method {model.method}. Leave --method out.")
    return model
