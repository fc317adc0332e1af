"""Measures cross-language search against the monolingual BM25 of a yardstick, and alignment against eflomal.

    python scripts/bench_search.py runs|ablate YARDSTICK.py COLLECTION...
    python scripts/bench_search.py align PAIRS...

A collection is a folder with corpus.{en,zh}.jsonl.xz, queries.{en,zh}.jsonl and qrels.tsv. The constants of the search
were chosen on the odd-numbered queries; the even-numbered ones are held out, and `ablate` uses them alone.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np

from oovtrans import Translator
from oovtrans.corpus import Index
from oovtrans.lexicon.alignment import align
from oovtrans.network.graph import Graph
from oovtrans.network.model import Network
from oovtrans.network.pairs import read_pairs
from oovtrans.network.terms import tokens
from oovtrans.retrieval.collection import Collection
from oovtrans.retrieval.judging import DEPTH, measure, read_judgments, read_queries
from oovtrans.retrieval.query import PARTS, Part
from oovtrans.retrieval.ranking import rank
from oovtrans.retrieval.translation import QueryTranslator

DIRECTIONS = ("en", "zh"), ("zh", "en")


def monolingual(yardstick: str, folder: Path, language: str, judgments: dict[str, set[str]], scratch: Path) -> float:
    """The yardstick's MAP on these judgments, from a copy of the collection that has no others."""
    with tempfile.TemporaryDirectory(dir=scratch) as copy:
        for file in folder.glob("*.jsonl*"):
            Path(copy, file.name).symlink_to(file.resolve())
        rows = "".join(f"{query}\t{document}\t1\n" for query in judgments for document in judgments[query])
        Path(copy, "qrels.tsv").write_text("query-id\tcorpus-id\tscore\n" + rows, encoding="utf-8")
        printed = subprocess.run([sys.executable, yardstick, copy, language], check=True, capture_output=True).stdout
    return float(re.search(rb"monolingual +MAP (\S+)", printed)[1])


def search(translator: QueryTranslator, collection: Collection, queries: dict[str, str], language: str):
    """The run, and the median milliseconds of processor time for a query."""
    run, times = {}, []
    for name, text in queries.items():
        start = time.process_time()
        hits = rank(collection, translator.translate(text, language), DEPTH, translator.parts)
        times.append(time.process_time() - start)
        run[name] = [collection.ids[hit.document] for hit in hits]
    return run, 1000 * np.median(times)


def figures(mode: str, yardstick: str, folder: Path, source: str, target: str, graph: Graph, scratch: Path):
    index = Index(scratch / f"{folder.name}.{target}")
    index.add([folder / f"corpus.{target}.jsonl.xz"])
    collection, judgments = Collection.of(index), read_judgments(folder / "qrels.tsv")
    queries = read_queries(folder / f"queries.{source}.jsonl")
    held = {name: judgments[name] for name in list(queries)[1::2]}
    held_base = monolingual(yardstick, folder, source, held, scratch)
    ours = QueryTranslator(graph, Translator(private=True, offline=True, index=index.path), collection.names)

    def share(**changes) -> str:
        run, _ = search(replace(ours, **changes), collection, {name: queries[name] for name in held}, source)
        return f"{measure(run, held).mean_average_precision / held_base:.1%}"

    if mode == "ablate":
        yield "network", share()
        yield from ((f"without {part}", share(parts=PARTS - {part})) for part in get_args(Part))
        yield from ((method, share(method=method)) for method in ("dictionary+oov", "dictionary", "none"))
        return
    run, milliseconds = search(ours, collection, queries, source)
    human, _ = search(
        replace(ours, method="none"), collection, read_queries(folder / f"queries.{target}.jsonl"), target
    )
    average, own = (measure(each, judgments).mean_average_precision for each in (run, human))
    base = monolingual(yardstick, folder, source, judgments, scratch)
    yield "MAP", f"{average:.3f}"
    yield "Monolingual BM25", f"{base:.3f}"
    yield "Share, all queries", f"{average / base:.1%}"
    yield "Share, held-out half", f"{measure(run, held).mean_average_precision / held_base:.1%}"
    yield "Our own monolingual MAP", f"{own:.3f}"
    yield "Share of that", f"{average / own:.1%}"
    yield "Median ms for a query", f"{milliseconds:.0f}"


def retrieval(mode: str, yardstick: str, *folders: str) -> None:
    graph, table = Graph(Network.load()), defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        for folder in map(Path, folders):
            for source, target in DIRECTIONS:
                table[""].append(f"{folder.name} {source}→{target}")
                for name, value in figures(mode, yardstick, folder, source, target, graph, Path(scratch)):
                    table[name].append(value)
    for name, values in table.items():
        print("|", " | ".join([name, *values]), "|")


def alignment(*paths: str) -> None:
    """Both aligners get the same tokens, and learn both directions with their default settings."""
    from eflomal import Aligner

    pairs = [[[term for term, _, _ in tokens(side) if term] for side in pair] for pair in read_pairs(paths)]
    lines = [[" ".join(pair[side]) for pair in pairs if all(pair)] for side in (0, 1)]
    times = [sum(os.times()[:4])]
    align(pairs)
    times.append(sum(os.times()[:4]))
    with tempfile.TemporaryDirectory() as scratch:
        Aligner().align(*lines, links_filename_fwd=f"{scratch}/forward", links_filename_rev=f"{scratch}/reverse")
    ours, theirs = np.diff([*times, sum(os.times()[:4])])
    print(f"{len(pairs):,} pairs, seconds of processor: ours {ours:.0f}, eflomal {theirs:.0f} ({ours / theirs:.0%})")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["runs" | "ablate", _, _, *_]:
            retrieval(*sys.argv[1:])
        case ["align", _, *_]:
            alignment(*sys.argv[2:])
        case _:
            sys.exit(__doc__)
