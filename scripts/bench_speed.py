"""Times whole processes beside their peers, in one run: the ratios count, and the seconds depend on the machine.

    python scripts/bench_speed.py SHARED

SHARED has data/ and yardstick/, whose requirements must be installed. It takes about ten minutes on two cores.
"""

import json
import lzma
import random
import sqlite3
import statistics
import sys
from pathlib import Path

from timing import OOVTRANS, run, scratch

PYTHON = sys.executable
API = """
import sys
from oovtrans import Translator
if __name__ == "__main__":
    with Translator(snippets=sys.argv[2] or None, jobs=int(sys.argv[3])) as translator:
        list(translator.translate_many(open(sys.argv[1], encoding="utf-8").read().splitlines()))
"""


def fts5(database: str, *corpus: str) -> None:
    """The peer of `index add`."""
    store = sqlite3.connect(database)
    store.execute("CREATE VIRTUAL TABLE pages USING fts5(url UNINDEXED, title UNINDEXED, text, tokenize='trigram')")
    for path in corpus:
        with lzma.open(path) as lines:
            store.executemany("INSERT INTO pages VALUES (:url, :title, :text)", map(json.loads, lines))
    store.commit()


def usual(*command: str | Path, times: int = 3, code: int = 0) -> float:
    return statistics.median(run(*command, code=code) for _ in range(times))


def report(work: str, ours: float, peer: str = "", theirs: float = 0) -> None:
    beside = f"{peer:30} {theirs:7.2f} s {theirs / ours:6.2f}x" if peer else ""
    print(f"{work:36} {ours:7.2f} s  {beside}", flush=True)


def terms_in(table: Path) -> list[str]:
    return [line.split("\t")[0] for line in table.read_text(encoding="utf-8").splitlines()[1:]]


def listed(name: str, lines: list[str]) -> Path:
    scratch(name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return scratch(name)


def main(shared: Path) -> None:
    terms, corpus = shared / "data/terms", sorted(shared.glob("data/corpus/*.xz"))
    peers, searcher = ((PYTHON, shared / f"yardstick/{name}.py") for name in ("peers", "snippets"))
    index, translate = scratch("index"), (*OOVTRANS, "translate", "--format", "jsonl")
    api = PYTHON, listed("api.py", [API])

    adding = run(*OOVTRANS, "index", "add", "--index", index, *corpus)
    report("index add", adding, "SQLite FTS5", run(PYTHON, __file__, "--fts5", scratch("fts5"), *corpus))
    size = sum(file.stat().st_size for file in index.iterdir())
    print(f"  the index has {size / 1e6:.0f} MB, {size / scratch('fts5').stat().st_size:.0%} of the peer's")
    mining = run(*OOVTRANS, "mine", *corpus, into=scratch("mined.tsv"))
    mined = terms_in(scratch("mined.tsv"))

    seen = {term.lower() for name in ("train", "dev") for term in terms_in(terms / f"{name}.tsv")}
    fresh = random.sample([term for term in mined if term.lower() not in seen and '"' not in term], 2000)
    for name, table in ("dev", terms / "dev.tsv"), ("fresh", listed("fresh.tsv", ["term", *fresh])):
        searching = run(*searcher, table, *corpus, into=scratch("snippets.jsonl"))
        frozen = terms / "dev.snippets.jsonl.xz" if name == "dev" else scratch("snippets.jsonl")
        paper, names = usual(*peers, "paper", frozen), listed("terms.txt", terms_in(table))
        report(f"{name} terms, frozen", usual(*translate, "-i", names, "--snippets", frozen), "paper", paper)
        report("  through Python", usual(*api, names, frozen, "2"), "paper", paper)
        report("  on one core", usual(*translate, "-i", names, "--snippets", frozen, "--jobs", "1"), "paper", paper)
        indexed = usual(*translate, "-i", names, "--source", "index", "--index", index)
        report(f"{name} terms, from the index", indexed, "snippets, then paper", searching + paper)
        if name == "dev":
            print(f"mine: {mining:.0f} s for {len(mined):,} terms, {mining / paper:.1f}x the paper peer's time on dev")

    empty = listed("one.jsonl", [json.dumps({"term": fresh[0], "snippets": []})])
    dictionary = "dictionary", usual(*peers, "dictionary", empty)
    unseen = random.sample(terms_in(terms / "unseen.tsv"), 100)
    for work, some, options in (
        ("one term", fresh[:9], ()),
        ("one term that is guessed", [f"Peter {name}" for name in unseen[:9]], ()),
        ("one term, with the index", fresh[:9], ("--index", index)),
    ):
        report(work, statistics.median(run(*translate, *options, "--", term) for term in some), *dictionary)
    report("one term, through Python", usual(*api, listed("one.txt", fresh[:1]), "", "1"), *dictionary)
    report("500 terms, no index", usual(*translate, "-i", listed("some.txt", fresh[:400] + unseen[:100])))
    click = "import click", usual(PYTHON, "-c", "import click", times=15)
    report("--help", usual(*OOVTRANS, "--help", times=15), *click)
    report("translate --help", usual(*OOVTRANS, "translate", "--help", times=15), *click)
    report("a usage error", usual(*OOVTRANS, "translate", "--top", "none", times=15, code=2), *click)


if __name__ == "__main__":
    fts5(*sys.argv[2:]) if sys.argv[1] == "--fts5" else main(Path(sys.argv[1]))
