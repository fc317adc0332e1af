"""Measures cross-language search against a yardstick, for accuracy and for speed, and alignment against eflomal.

    python scripts/bench_search.py runs|ablate|speed YARDSTICK.py COLLECTION...
    python scripts/bench_search.py align PAIRS...

A collection is a folder with corpus.{en,zh}.jsonl.xz, queries.{en,zh}.jsonl and qrels.tsv. The constants of the search
were chosen on the odd-numbered queries; the even-numbered ones are held out, and `ablate` uses them alone.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np
from timing import OOVTRANS, run, scratch

from oovtrans import Translator
from oovtrans.corpus import Index
from oovtrans.lexicon.alignment import align
from oovtrans.network import storage
from oovtrans.network.graph import Graph
from oovtrans.network.pairs import read_pairs
from oovtrans.network.terms import tokens
from oovtrans.retrieval.judging import DEPTH, measure, read_judgments, read_queries
from oovtrans.retrieval.searching import Request, Searcher
from oovtrans.retrieval.switches import PARTS, Part
from oovtrans.retrieval.translation import QueryTranslator

DIRECTIONS = ("en", "zh"), ("zh", "en")


def monolingual(yardstick: str, folder: Path, language: str, judgments: dict[str, set[str]]) -> float:
    """The yardstick's MAP on these judgments, from a copy of the collection that has no others."""
    with tempfile.TemporaryDirectory() as copy:
        for file in folder.glob("*.jsonl*"):
            Path(copy, file.name).symlink_to(file.resolve())
        rows = "".join(f"{query}\t{document}\t1\n" for query in judgments for document in judgments[query])
        Path(copy, "qrels.tsv").write_text("query-id\tcorpus-id\tscore\n" + rows, encoding="utf-8")
        printed = subprocess.run([sys.executable, yardstick, copy, language], check=True, capture_output=True).stdout
    return float(re.search(rb"monolingual +MAP (\S+)", printed)[1])


def search(translator: QueryTranslator, searcher: Searcher, queries: dict[str, str], language: str):
    request = Request(translator, language, DEPTH)
    return {name: searcher.search(request, text).ids for name, text in queries.items()}


def figures(mode: str, yardstick: str, folder: Path, source: str, target: str, graph: Graph):
    index = Index(scratch(f"{folder.name}.{target}"))
    index.add([folder / f"corpus.{target}.jsonl.xz"])
    searcher, judgments = Searcher(index.path), read_judgments(folder / "qrels.tsv")
    queries = read_queries(folder / f"queries.{source}.jsonl")
    held = {name: judgments[name] for name in list(queries)[1::2]}
    held_base = monolingual(yardstick, folder, source, held)
    ours = QueryTranslator(graph, Translator(private=True, offline=True, index=index.path))

    def share(**changes) -> str:
        ranked = search(replace(ours, **changes), searcher, {name: queries[name] for name in held}, source)
        return f"{measure(ranked, held).mean_average_precision / held_base:.1%}"

    if mode == "ablate":
        yield "network", share()
        yield from ((f"without {part}", share(parts=PARTS - {part})) for part in get_args(Part))
        yield from ((method, share(method=method)) for method in ("dictionary+oov", "dictionary", "none"))
        return
    ranked = search(ours, searcher, queries, source)
    human = search(replace(ours, method="none"), searcher, read_queries(folder / f"queries.{target}.jsonl"), target)
    average, own = (measure(each, judgments).mean_average_precision for each in (ranked, human))
    base = monolingual(yardstick, folder, source, judgments)
    yield "MAP", f"{average:.3f}"
    yield "Monolingual BM25", f"{base:.3f}"
    yield "Share, all queries", f"{average / base:.1%}"
    yield "Share, held-out half", f"{measure(ranked, held).mean_average_precision / held_base:.1%}"
    yield "Our own monolingual MAP", f"{own:.3f}"
    yield "Share of that", f"{average / own:.1%}"


def speeds(yardstick: str, folder: Path, source: str, target: str):
    """Whole processes, by the clock. The yardstick keeps no index: it reads the documents for any number of queries."""
    index, queries = scratch(f"{folder.name}.{target}"), folder / f"queries.{source}.jsonl"
    search = *OOVTRANS, "search", "--index", index
    texts = list(read_queries(queries).values())[1:10:2]
    peer = run(sys.executable, yardstick, folder, source)
    adding = run(*OOVTRANS, "index", "add", "--index", index, folder / f"corpus.{target}.jsonl.xz")
    first, *later = (run(*search, "--", text) for text in texts)
    batch = run(*search, "-i", queries)
    plain = run(*search, "-i", queries, "--translator=dictionary", "--without=proximity", "--without=feedback")
    yield "Yardstick", f"{peer:.1f} s"
    yield "`index add`", f"{adding:.1f} s"
    for name, seconds in {
        "`query`": np.median([run(*OOVTRANS, "query", "--", text) for text in texts]),
        "The first `search`": first,
        "A later `search`": np.median(later),
        "All queries": batch,
        "All queries, by the yardstick's method": plain,
        "`index add`, the first `search`, and all queries by that method": adding + first + plain,
    }.items():
        yield name, f"{seconds:.2f} s, {peer / seconds:.1f}x"


def retrieval(mode: str, yardstick: str, *folders: str) -> None:
    graph, table = Graph(storage.read()), defaultdict(list)
    for folder in map(Path, folders):
        for source, target in DIRECTIONS:
            table[""].append(f"{folder.name} {source}→{target}")
            case = yardstick, folder, source, target
            for name, value in speeds(*case) if mode == "speed" else figures(mode, *case, graph):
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
    Aligner().align(*lines, links_filename_fwd=str(scratch("forward")), links_filename_rev=str(scratch("reverse")))
    ours, theirs = np.diff([*times, sum(os.times()[:4])])
    print(f"{len(pairs):,} pairs, seconds of processor: ours {ours:.0f}, eflomal {theirs:.0f} ({ours / theirs:.0%})")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["runs" | "ablate" | "speed", _, _, *_]:
            retrieval(*sys.argv[1:])
        case ["align", _, *_]:
            alignment(*sys.argv[2:])
        case _:
            sys.exit(__doc__)
