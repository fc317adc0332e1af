"""Guesses, regions, senses and Chinese to English, with no network.

    python scripts/bench_offline.py DATA INDEX

DATA has terms/ and corpus/; INDEX is an index of that corpus.
"""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from timing import scratch

from oovtrans import Answer, Translator
from oovtrans.evaluation.metrics import Outcome
from oovtrans.tables import Row, read_table
from oovtrans.text import fold, is_acronym

os.environ |= {"OOVTRANS_OFFLINE": "1", "OOVTRANS_HOME": str(scratch("home"))}


def show(name: str, rows: list[Row], answers: Iterable[Answer], *tops: int) -> None:
    outcomes = list(map(Outcome.of, rows, answers))
    rates = [f"top-{top} {sum(o.rank is not None and o.rank <= top for o in outcomes) / len(rows):.1%}" for top in tops]
    confidence = sum(outcome.confidence for outcome in outcomes) / len(rows)
    print(f"{name}: {len(rows)} terms, {', '.join(rates)}, mean confidence {confidence:.0%}", flush=True)


def senses(part: str, index: Path | None) -> None:
    """A case is right when the first rendering holds one of its sense's words."""
    cases = [row for row in read_table(Path(__file__).with_name("senses.tsv")) if row.cells["part"] == part]
    translator = Translator(index=index, top=1)
    for label, terms in ("with", [(r.term, r.cells["context"]) for r in cases]), ("without", [r.term for r in cases]):
        firsts = [fold(a.candidates[0].text) if a.candidates else "" for a in translator.translate_many(terms)]
        right = sum(any(word in first for word in row.translations) for row, first in zip(cases, firsts, strict=True))
        print(f"senses, {'indexed' if index else 'fresh'}, {label} context: {right} of {len(cases)}", flush=True)


def main(data: Path, index: Path) -> None:
    for name in "unseen", "transliteration":
        rows = read_table(data / f"terms/{name}.tsv")
        show(name, rows, Translator(top=10).translate_many([row.term for row in rows]), 1, 10)

    _, *lines = (line.split("\t") for line in (data / "terms/regions.tsv").read_text(encoding="utf-8").splitlines())
    rows, answers = [], []
    for column, region in (1, "zh-CN"), (2, "zh-TW"):
        rows += [Row(0, cells[0], cells[column]) for cells in lines]
        answers += Translator(index=index, to=region).translate_many([cells[0] for cells in lines])
    show("regions", rows, answers, 1, 3)

    senses("test", index)
    senses("test", None)

    pairs = [(row.translations[0], row.term) for row in read_table(data / "terms/dev.tsv") if row.translation]
    rows = [
        Row(0, chinese, english) for chinese, english in pairs if len(fold(chinese)) >= 4 and not is_acronym(english)
    ]
    for label, sources in ("index", ["index"]), ("index and bundled", None):
        translator = Translator(index=index, sources=sources, to="en")
        show(f"Chinese to English, {label}", rows, translator.translate_many([row.term for row in rows]), 1, 3)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
