"""Times `index add` and look-ups, beside SQLite FTS5 with the trigram tokenizer.

    python scripts/bench_index.py TERMS.tsv CORPUS.jsonl...

Each index is built by a process of its own, in a temporary folder.
"""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from oovtrans.files import open_bytes
from oovtrans.sources.index import IndexSource
from oovtrans.tables import read_table


def build_peer(folder: str, *corpus: str) -> None:
    database = sqlite3.connect(Path(folder, "pages.db"))
    database.execute("CREATE VIRTUAL TABLE pages USING fts5(url UNINDEXED, title UNINDEXED, text, tokenize='trigram')")
    for path in corpus:
        with open_bytes(path) as lines:
            database.executemany("INSERT INTO pages VALUES (:url, :title, :text)", map(json.loads, lines))
    database.commit()


def measure(name: str, folder: Path, *arguments: str | Path) -> tuple[float, float, float]:
    """Seconds by the clock, seconds of processor time, and megabytes."""
    folder.mkdir()
    before = os.times()
    subprocess.run([sys.executable, *arguments], check=True)
    after = os.times()
    processor = after.children_user + after.children_system - before.children_user - before.children_system
    figures = after.elapsed - before.elapsed, processor, sum(file.stat().st_size for file in folder.iterdir()) / 1e6
    print("{:13} {:6.1f} s by the clock {:6.1f} s of processor {:6.0f} MB".format(name, *figures))
    return figures


def main(terms_file: str, *corpus: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        index, peer = Path(scratch, "index"), Path(scratch, "peer")
        ours = measure("index add", index, "-m", "oovtrans", "index", "add", "--index", index, *corpus)
        theirs = measure("FTS5 trigram", peer, __file__, "--peer", peer, *corpus)
        clock, processor, size = (b / a for a, b in zip(ours, theirs, strict=True))
        print(f"{clock:.1f}x as fast by the clock, {processor:.1f}x by processor time, at {1 / size:.0%} of the size")

        terms, source = [row.term for row in read_table(terms_file)], IndexSource(index)
        start = time.process_time()
        snippets = sum(len(source.search(term)) for term in terms)
        each = 1000 * (time.process_time() - start) / len(terms)
        print(f"{len(terms):,} look-ups: {each:.2f} ms of processor time and {snippets / len(terms):.0f} snippets each")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    if sys.argv[1] == "--peer":
        build_peer(*sys.argv[2:])
    else:
        main(*sys.argv[1:])
