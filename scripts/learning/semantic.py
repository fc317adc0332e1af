"""Builds the shipped semantic network, with the command that users have."""

import csv
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from learning.material import Material
from oovtrans.text import level

WORDNET = os.environ.get("WNSEARCHDIR", "/usr/share/wordnet")


def pair_files(material: Material) -> list[Path]:
    """The sentence pairs, and the pair lists as one table."""
    material = replace(material)
    material.withheld = set()  # `translate` never reads the network, so its test terms need not be kept out
    lists = material.work / "network-pairs.tsv"
    with lists.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, "excel-tab").writerows(sorted({(p.english, level(p.chinese)) for p in material.pairs}))
    return [*sorted(material.folder.glob("parallel/*.tsv.xz")), lists]


def learn(material: Material) -> None:
    from oovtrans.network.storage import SHIPPED

    command = [sys.executable, "-m", "oovtrans", "network", "build", "--wordnet", WORDNET, "-o", SHIPPED]
    command += ["--min-count", "2"]
    subprocess.run([*command, *pair_files(material)], check=True)
