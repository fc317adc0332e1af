"""The public data that the shipped models learn from, less the terms that must stay unseen."""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from oovtrans.files import read_lines, read_records
from oovtrans.lexicon.dictionary import senses_of
from oovtrans.records import Answer
from oovtrans.text import has_han, term_key

TEST_FILES = "dev", "unseen", "transliteration", "regions"


class Pair(NamedTuple):
    english: str
    chinese: str
    source: str
    first: bool  # the first of the renderings that its list gives


@dataclass
class Material:
    folder: Path
    work: Path  # for what one step hands to the next
    jobs: int = 2

    def terms(self, *names: str) -> set[str]:
        lines = (line for name in names for line in list(read_lines(self.folder / f"terms/{name}.tsv"))[1:])
        return {term_key(line.split("\t")[0]) for line in lines}

    @cached_property
    def withheld(self) -> set[str]:
        """Test terms, and training terms too: the ranker would trust too much a table that knew their answers."""
        return self.terms("train", *TEST_FILES)

    def withholds(self, term: str) -> bool:
        key = term_key(term)
        return not self.withheld.isdisjoint([key, key + "s", key.removesuffix("s")])

    @property
    def corpus(self) -> list[Path]:
        return sorted(self.folder.glob("corpus/*.jsonl.xz"))

    @cached_property
    def pairs(self) -> list[Pair]:
        found = []
        for line in list(read_lines(self.folder / "pairs.tsv.xz"))[1:]:
            english, renderings, _, source = line.split("\t")
            for place, chinese in enumerate(renderings.split("|")):
                found.append(Pair(_unqualified(english), _unqualified(chinese), source, place == 0))
        for line in read_lines(self.folder / "cedict.txt.xz"):
            found += [Pair(sense.english, sense.chinese, "cedict", not sense.taiwanese) for sense in senses_of(line)]
        return [
            pair
            for pair in found
            if has_han(pair.chinese) and ":" not in pair.english and term_key(pair.english) not in self.withheld
        ]

    def mined(self, least: float) -> Iterator[Answer]:
        """What the last `mined` step was this confident of, less the withheld terms. Nothing before the first."""
        path = self.work / "mined.jsonl"
        for answer in read_records(path, Answer) if path.exists() else ():
            if answer.candidates[0].confidence >= least and not self.withholds(answer.term):
                yield answer

    def sentences(self) -> Iterator[list[str]]:
        for path in sorted(self.folder.glob("parallel/*.tsv.xz")):
            yield from (pair for line in read_lines(path) if len(pair := line.split("\t")) == 2)


def oovtrans(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "oovtrans", *arguments], check=True)


def _unqualified(title: str) -> str:
    return re.sub(r"\s*[(（].*|, .*", "", title)
