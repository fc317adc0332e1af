"""Fits the shipped Ranking SVMs, with the same command that users run."""

import subprocess
import sys

from learning.material import Material
from oovtrans.methods import METHODS
from oovtrans.ranking.model import shipped_file


def learn(material: Material) -> None:
    for method in METHODS:
        options = ["--data", material.folder / "terms/train.tsv", "--method", method, "-o", shipped_file(method)]
        subprocess.run([sys.executable, "-m", "oovtrans", "train", "--offline", *options], check=True)
