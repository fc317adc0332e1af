"""Fitting the pairwise Ranking SVM (section 6 of the paper) and its calibration."""

import warnings
from collections.abc import Callable, Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from oovtrans.errors import InputError
from oovtrans.methods import Method
from oovtrans.ranking.model import Example, Floats, Model, compressed, ramps, standing

COST = 0.1  # of a pair in the wrong order, against the size of the weights
FOLDS = 5
LEAST_TERMS = 5
CALIBRATED_RANKS = 4

Group = tuple[Floats, Example]  # the ramps of a term's candidates
Learner = Callable[[Sequence[Group]], Floats]


def ranking_svm(groups: Sequence[Group]) -> Floats:
    """Weights under which each right candidate outscores each wrong one of its term by a margin (eq. 9)."""
    differences, weights = [], []
    for design, example in groups:
        if example.usable:
            pairs = (design[example.right, None] - design[~example.right]).reshape(-1, design.shape[1])
            differences.append(pairs)
            weights.append(np.full(len(pairs), (1 if example.complete else 0.3) / example.right.sum()))
    pairs = np.vstack(differences)
    signs = np.resize([1, -1], len(pairs))  # LinearSVC wants two classes, and a pair can be read either way
    svm = LinearSVC(C=COST, fit_intercept=False, dual=False, tol=1e-3)
    return svm.fit(pairs * signs[:, None], signs, np.concatenate(weights)).coef_[0]


def with_candidates(examples: Sequence[Example]) -> list[Example]:
    """The examples that there is something to rank in, if they are enough to learn from."""
    if (usable := sum(example.usable for example in examples)) < LEAST_TERMS:
        raise InputError(
            f"only {usable} of {len(examples)} terms have their translation among the candidates, and training needs "
            f"{LEAST_TERMS}. Give snippets that hold the translations: --snippets FILE, or --index DIR."
        )
    return [example for example in examples if example.features]


def designs(examples: Sequence[Example], names: list[str], pieces: int) -> tuple[Floats, list[Group]]:
    """Knots at each feature's quantiles, and the examples as ramps. Most candidates are far off, so right ones lead."""
    values = [compressed(example.features, names) for example in examples]
    right = np.vstack([rows[example.right] for rows, example in zip(values, examples, strict=True)])
    knots = np.quantile(right, np.linspace(0, 1, pieces + 1) ** 1.5, axis=0).T
    knots[:, 0], knots[:, -1] = np.vstack(values).min(axis=0), np.vstack(values).max(axis=0)
    return knots, [(ramps(rows, knots), example) for rows, example in zip(values, examples, strict=True)]


def held_out_scores(groups: Sequence[Group], learn: Learner = ranking_svm) -> list[Floats]:
    """Each term's scores under weights that were fitted without it."""
    folds = np.empty(len(groups), int)
    folds[np.argsort([example.usable for _, example in groups], kind="stable")] = np.arange(len(groups)) % FOLDS
    weights = [learn([group for group, at in zip(groups, folds, strict=True) if at != fold]) for fold in range(FOLDS)]
    return [design @ weights[fold] for (design, _), fold in zip(groups, folds, strict=True)]


def _calibrate(groups: Sequence[Group], scores: list[Floats]) -> Floats:
    """A logistic regression from a candidate's features and standing to whether it is right."""
    trusted = sum(example.complete and example.usable for _, example in groups) >= LEAST_TERMS
    rows, labels = [], []
    for (design, example), held_out in zip(groups, scores, strict=True):
        if example.complete or not trusted:
            leaders = np.argsort(-held_out)[:CALIBRATED_RANKS]
            rows.append(np.hstack([design, standing(held_out.tolist())])[leaders])
            labels.append(example.right[leaders])
    if len(np.unique(np.concatenate(labels))) < 2:
        raise InputError("the training terms are too alike to calibrate a confidence on. Add more terms.")
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted = LogisticRegression(C=0.5, max_iter=500).fit(np.vstack(rows), np.concatenate(labels))
    return np.append(fitted.coef_[0], fitted.intercept_)


def fit(examples: Sequence[Example], method: Method) -> tuple[Model, int]:
    """The model, and for how many terms a right candidate comes first when they are held out."""
    examples = with_candidates(examples)
    names = list(examples[0].features[0])
    knots, groups = designs(examples, names, method.pieces)
    scores = held_out_scores(groups)
    hits = sum(bool(example.right[found.argmax()]) for example, found in zip(examples, scores, strict=True))
    return Model(method.name, names, knots, ranking_svm(groups), _calibrate(groups, scores)), hits
