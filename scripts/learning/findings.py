"""Packs the bundled findings: the sure part of what `oovtrans mine` found, less debris, and without its sentences."""

import re
from collections.abc import Iterator

import marisa_trie

from learning.material import Material
from oovtrans.files import read_records
from oovtrans.lexicon import dictionary, topics, words
from oovtrans.lexicon.plausibility import borne_out
from oovtrans.records import Answer, Candidate
from oovtrans.sources import bundled
from oovtrans.text import case_of, find_term, fold, level, printable, term_key

# The least confidence of a term's first rendering, on one page and on several, and of its other renderings.
SURE, REPEATED, RIVAL = 0.9, 0.75, 0.4
ONE_PAGE = 0.8  # the most that one page can say about a single word, which may have other senses
CUES = 10

_SENTENCE = re.compile(r"\b(i|you|we|he|she|they|it|is|are|was|were|be|not|will|do|have|has|this|that|if|to)\b")
_DEBRIS = re.compile(r"[/:²³]|[a-z]{22}|^\W|^\S+[a-z]\.[a-z]|^[RD]-[A-Z]{2}$")
_CAPITAL_INSIDE = re.compile(r"(?<!Ma)[a-z]{2}[A-Z][a-z]{2}")
# Those whom a story gives by age or courtesy title, a byline, or a reference: no public figures, as far as it tells.
_PRIVATE = re.compile(r"\d岁|化名|先生|女士|小姐|同学|居民|市民|网友|记者|编辑|摄影|译者|作者[:|]|出版社|\(\d{4}\)|页")


def _cases(term: str, candidate: Candidate) -> str:
    quotes = [evidence.quote or "" for evidence in candidate.evidence]
    written = [quote[slice(*span)] for quote in quotes for span in find_term(term, level(quote))]
    return "".join(sorted({*map(case_of, [term, *written])}))


def _stands_alone(term: str, text: str) -> bool:
    """Whether the word table or the sound bears a rendering out, without the page that it came from."""
    key, parts = fold(text), words.english_words(term)
    if case_of(term) == "u":
        letters = "".join(parts)
        firsts = "".join(words.initials(key[at : at + size])[:2] for at in range(len(key)) for size in (1, 2, 3))
        return len(key) >= len(letters) and sum(letter in firsts for letter in letters) >= len(letters) / 2
    if len(key) < 1.5 * len(parts):
        return False
    return any(borne_out(term, text))


def _is_run_together(term: str) -> bool:
    """Text read from a PDF loses spaces: an unknown word that is two known ones, or is very long."""
    unknown = [word for word in words.english_words(term) if len(word) > 5 and len(words.translations(word)) < 2]
    halves = ((word[:at], word[at:]) for word in unknown if not words.spellings(word) for at in range(2, len(word) - 1))
    glued = any(
        all(half in words.FUNCTION_WORDS or len(words.translations(half)) > 8 for half in pair) for pair in halves
    )
    return (
        glued
        or any(len(word) > 13 and not words.translations(word) for word in unknown)
        or bool(_CAPITAL_INSIDE.search(term))
    )


def kept(answer: Answer) -> Iterator[Candidate]:
    term, first = answer.term, answer.candidates[0]
    single, thin = " " not in term_key(term), first.pages < 2
    is_plural = case_of(term) == "u" and term.endswith("s")  # SARs must not answer for SARS
    if is_plural or first.confidence < (SURE if thin else REPEATED) or len(term) < 3 or _DEBRIS.search(term):
        return
    if thin and (_is_run_together(term) or _SENTENCE.search(term) or term.count(" ") > 7):
        return
    if thin and term.istitle() and _PRIVATE.search(level(first.evidence[0].quote or "")):
        return
    listed = {fold(sense.chinese) for sense in dictionary.look_up(term)}
    chosen: list[str] = []
    for candidate in answer.candidates:
        key = fold(candidate.text)
        shorter_cut = any(key in other for other in chosen) and candidate.confidence < SURE
        supported = key in listed or candidate.pages >= (3 if single else 2) or _stands_alone(term, candidate.text)
        stray = single and term.islower() and listed and key not in listed and candidate.pages < 2
        if candidate.confidence >= RIVAL and candidate.evidence and supported and not shorter_cut and not stray:
            if single and candidate.pages < 2 and key not in listed:
                candidate.confidence = min(candidate.confidence, ONE_PAGE)
            chosen.append(key)
            yield candidate
        elif not chosen:
            return


def learn(material: Material) -> None:
    findings = [
        (a.term, found) for a in read_records(material.work / "mined.jsonl", Answer) if (found := list(kept(a)))
    ]
    addresses = marisa_trie.Trie(candidate.evidence[0].url for _, found in findings for candidate in found)
    rows = []
    for term, found in findings:
        for rank, candidate in enumerate(found):
            setting = "\n".join(f"{evidence.title} {evidence.quote}" for evidence in candidate.evidence)
            ambiguous = " " not in term and (len(found) > 1 or dictionary.look_up(term))
            counts = [candidate.regions.get(region, 0) for region in bundled.REGIONS]
            cells = [
                str(rank),
                printable(candidate.text),
                _cases(term, candidate),
                str(min(round(candidate.confidence * 100), 99)),
                ",".join(str(n or "") for n in (*counts, candidate.pages - sum(counts))),
                str(addresses[candidate.evidence[0].url]),
                " ".join(sorted(topics.cues(setting, CUES))) if ambiguous else "",
            ]
            rows.append((term_key(term), "\t".join(cells).encode()))
            if candidate.status == "attested":
                rows.append((fold(candidate.text), term.encode()))
    marisa_trie.BytesTrie(rows).save(str(bundled.FILE))
    addresses.save(str(bundled.ADDRESSES))
    print(f"{len(findings)} terms")
