"""Fits the shipped Ranking SVMs, with the same command that users run."""

from learning.material import Material, oovtrans
from oovtrans.methods import METHODS
from oovtrans.ranking.model import shipped_file


def learn(material: Material) -> None:
    for method in METHODS:
        oovtrans("train", "--data", material.folder / "terms/train.tsv", "--method", method, "-o", shipped_file(method))
