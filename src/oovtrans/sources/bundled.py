"""The findings that ship in the package: what `oovtrans mine` is confident of in our corpus, without its sentences."""

from functools import cache
from itertools import accumulate

import marisa_trie
from msgspec.structs import replace

from oovtrans.lexicon import dictionary
from oovtrans.models import FOLDER, mapped
from oovtrans.records import Entry
from oovtrans.text import case_of, fold, has_han, term_key

FILE, ADDRESSES = FOLDER / "findings.trie", FOLDER / "findings-addresses.trie"
REGIONS = "zh-CN", "zh-TW", "zh-HK"


@cache
def _tries() -> tuple[marisa_trie.BytesTrie, marisa_trie.Trie]:
    return mapped(FILE), marisa_trie.Trie().mmap(str(ADDRESSES))


def _may_be_one_word(term: str, cases: set[str]) -> bool:
    """Any word may start a sentence. But an everyday word that was seen only with a capital was a name there."""
    return cases >= {"l", "t"} and (not term.islower() or not any(s.english == term for s in dictionary.look_up(term)))


def _findings(term: str) -> list[Entry]:
    """A row has the rank, rendering, cases seen, percent confidence, pages by region and of none, address and cues."""
    trie, addresses = _tries()
    rows = sorted(row.decode().split("\t") for row in trie.get(term_key(term), ()))
    case = case_of(term)
    entries = []
    for _, text, cases, percent, counts, address, cues in [row for row in rows if case in row[2]] or rows:
        doubt = 1 if case in cases else 0.85 if _may_be_one_word(term, {case, *cases}) else 0.5
        *by_region, unplaced = (int(n or 0) for n in counts.split(","))
        regions = {region: n for region, n in zip(REGIONS, by_region, strict=True) if n}
        url, confidence = addresses.restore_key(int(address)), doubt * int(percent) / 100
        entries.append(
            Entry(
                text, "bundled", url, confidence=confidence, pages=sum(by_region) + unplaced, regions=regions, cues=cues
            )
        )
    return entries


def look_up(term: str) -> list[Entry]:
    if not has_han(term):
        term = term.strip()
        return _findings(term.removesuffix("s") if case_of(term) == "u" else term)
    terms = (english.decode() for english in _tries()[0].get(fold(term), ()))
    found = [
        replace(entry, text=english)
        for english in terms
        for entry in _findings(english)
        if fold(entry.text) == fold(term)
    ]
    found.sort(key=lambda entry: (-entry.pages, entry.text))
    # Each was judged as an English term's rendering. Read backwards, a rarer English is never the likelier one.
    ceilings = accumulate((entry.confidence or 0 for entry in found), min)
    return [replace(entry, confidence=ceiling) for entry, ceiling in zip(found, ceilings, strict=True)]
