"""What reference works say, joined to what the snippets say.

No training term has a Wikidata label or a language link, so entries get their confidence by a fixed rule.
"""

from collections.abc import Iterator

from oovtrans.answers.doubts import gives_way, is_unusual, trust_in
from oovtrans.answers.findings import ATTESTED, Option
from oovtrans.lexicon import dictionary
from oovtrans.lexicon.dictionary import Sense
from oovtrans.lexicon.plausibility import usual_first
from oovtrans.records import CandidateStatus, Entry, Evidence, Region
from oovtrans.text import fold, has_han

MAIN, OTHER = 0.85, 0.45  # a reference work's first answer, and its aliases and further senses
AGREED = 0.99  # the most that agreement between sources can give
MOST_SENSES = 6
_STRENGTH = "guessed", "dictionary", "attested"


def _from_entry(entry: Entry, trust: float) -> Option:
    evidence = [Evidence(entry.url, entry.source, None)] if entry.url else []
    regions = entry.regions or ({entry.region: 0} if entry.region else {})
    if entry.confidence is not None:
        status: CandidateStatus = "attested" if trust * entry.confidence >= ATTESTED else "guessed"
        return Option(entry.text, status, trust * entry.confidence, entry.pages, dict(regions), evidence, entry.cues)
    confidence = OTHER if entry.alias or entry.rank else MAIN
    return Option(entry.text, "dictionary", confidence, 0, dict(regions), evidence, entry.sense)


def _senses(term: str, region: Region) -> tuple[list[Sense], bool]:
    """CC-CEDICT's senses, the most usual first, and whether they are for exactly this term.

    An entry in another case is not where the term could be a name or an acronym: Swift, WHO.
    """
    senses = dictionary.look_up(term)
    if has_han(term):
        return senses, True
    exact = [sense for sense in senses if sense.english == term]
    senses = usual_first(term, exact or [sense for sense in senses if not sense.english.isupper()])
    senses.sort(key=lambda sense: (sense.taiwanese and sense.place < dictionary.MARKED) != (region == "zh-TW"))
    return senses, bool(exact) or (not term.isupper() and (" " in term or len(term) > 9))


def _from_dictionary(term: str, senses: list[Sense], exact: bool, region: Region, contested: bool) -> Iterator[Option]:
    for place, sense in enumerate(senses[:MOST_SENSES]):
        local = sense.taiwanese and region == "zh-TW"  # pages from elsewhere say nothing against it
        confidence = (OTHER if place else MAIN) / (1.5 if contested and not local else 1) / (1 if exact else 3)
        text = sense.english if has_han(term) else sense.chinese
        yield Option(text, "dictionary" if exact else "guessed", confidence, 0, {"zh-TW": 0} if sense.taiwanese else {})


def with_references(term: str, found: list[Option], entries: list[Entry], region: Region) -> list[Option]:
    """One option for each rendering, likeliest first."""
    options = {fold(option.text): option for option in found}
    mined = {key: option.confidence for key, option in options.items()}
    senses, exact = _senses(" ".join(term.split()), region)
    others = [_from_entry(entry, trust_in(term, entry, region, senses)) for entry in entries]
    labelled = {fold(other.text) for other in others if other.status == "dictionary"}
    if senses:
        rivals = found + [
            other
            for entry, other in zip(entries, others, strict=True)
            if other.confidence > MAIN or not gives_way(term, entry, region, senses[0])
        ]
        contested = is_unusual(term, senses[0]) or any(rival.status == "attested" for rival in rivals)
        others += _from_dictionary(term, senses, exact, region, contested)
    for other in others:
        key = fold(other.text)
        option = options.setdefault(key, other)
        if option is other:
            continue
        # The ranker has weighed the dictionary, and a bundled finding may rest on the same pages: a label alone is new.
        if key in labelled and key in mined and other.status == "dictionary":
            other.confidence = min(1 - (1 - other.confidence) * (1 - mined[key]), AGREED)
        option.confidence = max(option.confidence, other.confidence)
        option.status = max(option.status, other.status, key=_STRENGTH.index)
        option.pages = max(option.pages, other.pages)
        option.regions |= {name: max(n, option.regions.get(name, 0)) for name, n in other.regions.items()}
        option.evidence += [e for e in other.evidence if all(e.url != known.url for known in option.evidence)]
        option.setting = f"{option.setting} {other.setting}".strip()
    return sorted(options.values(), key=lambda option: (option.status == "guessed", -option.confidence))
