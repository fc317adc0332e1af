import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize

from oovtrans import InputError
from oovtrans.methods import METHODS
from oovtrans.ranking.model import Example, Model, shipped
from oovtrans.ranking.training import COST, fit, ranking_svm


def examples(count, seed=0):
    """Three candidates a term. The right one is the one with the highest `signal`, give or take."""
    random = np.random.default_rng(seed)
    made = []
    for _ in range(count):
        signal, noise = random.random((2, 3))
        right = np.arange(3) == (signal + random.normal(0, 0.2, 3)).argmax()
        made.append(Example([{"signal": s, "noise": n} for s, n in zip(signal, noise, strict=True)], right))
    return made


def test_the_ranking_svm_agrees_with_a_general_solver():
    groups = [(np.array([[*row.values()] for row in example.features]), example) for example in examples(60)]
    pairs = np.vstack([design[example.right] - design[~example.right] for design, example in groups])
    solved = minimize(lambda w: w @ w / 2 + COST * (np.maximum(1 - pairs @ w, 0) ** 2).sum(), np.zeros(2))
    assert ranking_svm(groups) == pytest.approx(solved.x, abs=0.01)


def test_confidence_is_calibrated_on_new_terms():
    model, _ = fit(examples(1500), METHODS["best"])
    new = examples(1500, 1)
    judged = model.judge([example.features for example in new])
    firsts = [(first.chance, example.right[first.number]) for example, (first, *_) in zip(new, judged, strict=True)]
    confidence, right = np.array(firsts).T
    for part in confidence < 0.7, confidence >= 0.7:
        assert right[part].mean() == pytest.approx(confidence[part].mean(), abs=0.05)


@given(st.integers(0, 10_000))
def test_a_lower_score_is_never_likelier_and_other_terms_change_nothing(seed):
    model, random = shipped("best"), np.random.default_rng(seed)
    candidates = [dict(zip(model.names, row, strict=True)) for row in random.random((9, len(model.names)))]
    _, none, judged = model.judge([candidates[:3], [], candidates[3:]])
    assert none == [] and (np.diff(judged, axis=0)[:, 1:] <= 0).all()
    assert np.allclose(model.judge([candidates[3:]]), [judged])


def test_a_model_of_format_1_opens_and_ranks(oovtrans, samples):
    model = Path(__file__).parent / "formats/ranker-1.model"
    result = oovtrans(
        "translate", "Sarajevo", "--snippets", samples / "conll.snippets.jsonl", "--model", model, "--format", "jsonl"
    )
    first = json.loads(result.stdout)["candidates"][0]
    assert (first["text"], first["status"]) == ("萨拉热窝", "attested")


def test_a_newer_model_is_refused(tmp_path):
    np.savez(tmp_path / "new.npz", header=json.dumps({"format": 2}))
    with pytest.raises(InputError, match="newer oovtrans"):
        Model.load(tmp_path / "new.npz")


@pytest.mark.parametrize("length", [0, 3, 100, 1500])
def test_a_cut_off_model_is_refused(tmp_path, oovtrans, length):
    shipped("best").save(path := tmp_path / "my.model")
    path.write_bytes(path.read_bytes()[:length])
    assert "my.model: is damaged" in oovtrans("translate", "x", "--model", path, code=2).stderr
