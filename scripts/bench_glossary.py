"""Measures the glossary commands. DATA is the folder that holds retrieval/, parallel/ and terms/.

python scripts/bench_glossary.py DATA spotting     precision and recall, on model-labelled passages
python scripts/bench_glossary.py DATA speed        each command on a small input and a large one, offline
python scripts/bench_glossary.py DATA verify       verdicts on right, wrong and nearly right renderings
python scripts/bench_glossary.py DATA verify --tune    the same for several rules, on training terms
"""

import argparse
import csv
import os
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, product
from pathlib import Path
from subprocess import CalledProcessError

from timing import OOVTRANS, run, scratch

from oovtrans.corpus import read_pages
from oovtrans.files import read_lines
from oovtrans.glossary.spotting import spot_terms
from oovtrans.glossary.verifying import TOP, Hearing, Rule, hear
from oovtrans.records import Results
from oovtrans.tables import Row, read_table
from oovtrans.tables.writing import write_table
from oovtrans.text import DOT, HAN, find_term, fold, has_han, level, term_key
from oovtrans.translator import Translator

LABELS = Path(__file__).with_name("spotting-labels.tsv")
SENTENCES = 5  # in a passage from the sentence pairs, whose id is its first line
TUNING_TERMS = 1500


def spotting(data: Path) -> None:
    """A spotted term is right if it is a labelled one, but for case, hyphens and a final "s"."""

    @cache
    def passages(collection: str) -> dict[str, str]:
        if (path := data / f"retrieval/{collection}/corpus.en.jsonl.xz").exists():
            return {page.id: page.text for page in read_pages([path])}
        lines = [line.split("\t")[0] for line in read_lines(data / f"parallel/{collection}.tsv.xz")]
        return {str(at + 1): " ".join(lines[at : at + SENTENCES]) for at in range(len(lines))}

    tallies: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for row in csv.DictReader(read_lines(LABELS), delimiter="\t"):
        collection, name = row["passage"].split("/")
        labelled, spotted = row["terms"].split("|"), [term.term for term in spot_terms([passages(collection)[name]])]
        for kind, fits in {"all": bool, "names": lambda term: not term.islower(), "terms": str.islower}.items():
            gold, found = ({term_key(t).removesuffix("s") for t in terms if fits(t)} for terms in (labelled, spotted))
            tallies[row["part"], kind].update(passages=1, right=len(gold & found), found=len(found), gold=len(gold))
    for (part, kind), tally in tallies.items():
        print(
            f"{part:9}{kind:6}{tally['passages']} passages, {tally['gold']:3} labels: "
            f"precision {tally['right'] / tally['found']:.1%}, recall {tally['right'] / tally['gold']:.1%}"
        )


def processor_time(command: list[str | Path]) -> float:
    before = os.times()
    try:
        run(*OOVTRANS, *command)
    except CalledProcessError as error:
        if error.returncode != 1 or command[0] not in ("check", "verify"):  # which is how those report faults
            raise
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def speed(data: Path, sizes: list[int]) -> None:
    """News with its translation, and term pairs. A long glossary has a row for 5 words, a short for 50."""
    news = [line.split("\t") for line in read_lines(data / "parallel/news.tsv.xz")]
    pairs = [line.split("\t")[:2] for line in read_lines(data / "pairs.tsv.xz")][1:]
    random.Random(0).shuffle(pairs)
    seconds: dict[str, list[float]] = defaultdict(list)
    for words in sizes:
        counts = accumulate(len(english.split()) for english, _ in news)
        sentences = news[: sum(count <= words for count in counts)]
        english, chinese = (
            [" ".join(pair[side] for pair in sentences[at : at + 4]) for at in range(0, len(sentences), 4)]
            for side in (0, 1)
        )
        texts = {
            "news": english,
            "translation": chinese,
            "gaps": [paragraph for at, paragraph in enumerate(chinese) if at % 100],
            "unbroken": [" ".join(english)],
            "unbroken translation": [" ".join(chinese)],
            "repetitive": english[:1] * (words // len(english[0].split())),
            "capitals": [paragraph.upper() for paragraph in english],
        }
        file = {name: scratch(f"{name}.txt") for name in texts}
        for name, paragraphs in texts.items():
            file[name].write_text("\n\n".join(paragraphs), encoding="utf-8")
        write_table([["term", "translation"], *pairs[: words // 5]], long := scratch("long.csv"))
        write_table([["term", "translation"], *pairs[: words // 50]], short := scratch("short.csv"))
        commands: dict[str, list[str | Path]] = {
            "glossary": ["glossary", file["news"]],
            "glossary, repetitive": ["glossary", file["repetitive"]],
            "glossary, unbroken, common terms": ["glossary", file["unbroken"], "--min-count", "20"],
            "glossary, capitals, common terms": ["glossary", file["capitals"], "--min-count", "20"],
            "verify, short": ["verify", short],
            "check, short": ["check", file["news"], file["translation"], "--glossary", short],
            "check, short, gaps": ["check", file["news"], file["gaps"], "--glossary", short],
            "check, short, unbroken": ["check", file["unbroken"], file["unbroken translation"], "--glossary", short],
            "check, long": ["check", file["news"], file["translation"], "--glossary", long],
            "export deepl, long": ["export", long, "--format", "deepl"],
            "export tbx, long": ["export", long, "--format", "tbx"],
            "glossary onto long": ["glossary", file["repetitive"], "-o", long],
        }
        for name, command in commands.items():
            seconds[name].append(processor_time(command))
    print(f"{'Processor seconds, for words:':36}", *(f"{words:>10,}" for words in sizes))
    for name, times in seconds.items():
        print(f"{name:36}", *(f"{time:10.1f}" for time in times))


def near_misses(row: Row, results: Results, chance: random.Random) -> Iterator[tuple[str, str]]:
    """Strings that are in the snippets, and so would pass a substring test."""
    right = level(row.translations[0])
    text = level("\n".join(snippet.text for snippet in results.snippets))
    if len(fold(right)) > 2:
        yield "a character short", chance.choice([right[1:], right[:-1]]).strip(DOT)
    longer = [m[1] for side in (f"[{HAN}]%s", f"%s[{HAN}]") for m in re.finditer(f"({side % re.escape(right)})", text)]
    if longer:
        yield "a character too many", chance.choice(longer)
    glossed = re.finditer(f"(?<![{HAN}{DOT}])([{HAN}{DOT}]{{2,8}})[”》]?\\(([a-z][^()]*)\\)", text)
    names = [m[1] for m in glossed if not any(find_term(row.term, m[2])) and term_key(m[2]) not in term_key(row.term)]
    if names := [name for name in names if not any(fold(x) in fold(name) for x in row.translations)]:
        yield "a neighbouring name", chance.choice(names)


def unseen_synonyms(translator: Translator, row: Row, results: Results) -> Iterator[Hearing]:
    """Each further right rendering, heard on only the snippets that lack it."""
    for text in filter(has_han, row.translations[1:]):
        if rest := [snippet for snippet in results.snippets if fold(text) not in fold(snippet.title + snippet.text)]:
            yield from hear(translator.flow, Results(row.term, rest), [text])


def verify(data: Path, tune: bool) -> None:
    part, chance = "train" if tune else "dev", random.Random(0)
    rows = read_table(data / f"terms/{part}.tsv")
    rows = [row for row in rows if row.translation and row.cells.get("labels") != "reference"]
    rows = chance.sample(rows, TUNING_TERMS) if tune else rows
    rules = [Rule()]
    if tune:
        rules += [Rule(*pair) for pair in product((0.02, 0.05, 0.1, 0.2), (0.02, 0.05, 0.1, 0.5))]
        rules += [Rule(room=room, kin=kin) for room, kin in product((0.05, 0.1, 0.2, 0.5), (0.3, 0.5, 0.7))]
    tried: Counter[str] = Counter()
    verdicts: dict[Rule, Counter[tuple[str, str]]] = {rule: Counter() for rule in rules}
    translator = Translator(snippets=data / f"terms/{part}.snippets.jsonl.xz", top=TOP)
    for row, results in zip(rows, translator.fetch([row.term for row in rows]), strict=True):
        wrong = [("another term's", chance.choice(rows).translations[0]), *near_misses(row, results, chance)]
        cases = [("first rendering", row.translations[0])]
        cases += [(kind, text) for kind, text in wrong if fold(text) not in map(fold, row.translations)]
        seen = fold("".join(snippet.text for snippet in results.snippets))
        cases += [("other rendering", text) for text in row.translations[1:] if fold(text) in seen]
        hearings = hear(translator.flow, results, [text for _, text in cases])
        heard = list(zip((kind for kind, _ in cases), hearings, strict=True))
        heard += (("right but unseen", hearing) for hearing in unseen_synonyms(translator, row, results))
        for kind, hearing in heard:
            kinds = [kind, "near misses in all"] if kind.startswith("a ") else [kind]
            tried.update(kinds)
            for rule, tally in verdicts.items():
                tally.update(product(kinds, [hearing.finding(rule)]))
    kinds = sorted(tried, reverse=True)
    print(f"Attested/contradicted, of {part}'s:", *(f"{kind} ({tried[kind]})" for kind in kinds), sep="  ")
    for rule, tally in verdicts.items():
        shares = (f"{tally[k, 'attested'] / tried[k]:6.1%}/{tally[k, 'contradicted'] / tried[k]:<6.1%}" for k in kinds)
        print(f"{rule!s:50}", *shares)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("measure", choices=["spotting", "speed", "verify"])
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--words", type=int, nargs="+", default=[100_000, 1_000_000], help="The sizes for speed.")
    given = parser.parse_args()
    if given.measure == "spotting":
        spotting(given.data)
    elif given.measure == "speed":
        speed(given.data, given.words)
    else:
        verify(given.data, given.tune)
