"""Mines the corpus with the models as they stand, for the later steps to learn from."""

from learning.material import Material, oovtrans


def learn(material: Material) -> None:
    oovtrans("mine", *material.corpus, "--min-confidence", "0.3", "-o", material.work / "mined.jsonl")
