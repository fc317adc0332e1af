"""What reference works say, joined to what the snippets say.

No training term has a Wikidata label or a language link, so entries get their confidence by a fixed rule.
"""

from collections.abc import Iterator

from oovtrans.answers.findings import ATTESTED, Option
from oovtrans.lexicon import background, dictionary, words
from oovtrans.records import Entry, Evidence
from oovtrans.text import fold, has_han

MAIN, OTHER = 0.85, 0.45  # a reference work's first answer, and its aliases and further senses
AGREED = 0.99  # the most that agreement between sources can give
_STRENGTH = "guessed", "dictionary", "attested"


def _from_entry(entry: Entry) -> Option:
    evidence = [Evidence(entry.url, entry.source, None)] if entry.url else []
    regions = entry.regions or ({entry.region: 0} if entry.region else {})
    if entry.confidence is not None:
        option = Option(entry.text, "attested", entry.confidence, entry.pages, dict(regions), evidence, entry.cues)
        option.status = "attested" if entry.confidence >= ATTESTED else "guessed"
        return option
    confidence = OTHER if entry.alias or entry.rank else MAIN
    return Option(entry.text, "dictionary", confidence, 0, dict(regions), evidence, entry.sense)


def _from_dictionary(term: str, contested: bool) -> Iterator[Option]:
    """CC-CEDICT's entries for exactly this term. One in another case is a guess where it could be a name: Swift."""
    term = " ".join(term.split())
    senses = dictionary.look_up(term)
    if has_han(term):
        texts, exact = [sense.english for sense in senses], True
    else:
        exact = any(sense.english == term for sense in senses)
        if not exact and not term.isupper():
            senses = [sense for sense in senses if not sense.english.isupper()]
        senses = [s for s in senses if s.english == term] if exact else senses
        exact = exact or (not term.isupper() and (" " in term or len(term) > 9))
        usual = words.translations(term.lower())
        senses.sort(
            key=lambda s: (s.taiwanese, -usual.get(s.chinese, 0), s.place, -background.snippets_with(s.chinese))
        )
        texts = [sense.chinese for sense in senses]
    for place, (text, sense) in enumerate(list(zip(texts, senses, strict=True))[:6]):
        confidence = (OTHER if place else MAIN) / (1.5 if contested else 1) / (1 if exact else 3)
        yield Option(
            text, "dictionary" if exact else "guessed", confidence, regions={"zh-TW": 0} if sense.taiwanese else {}
        )


def with_references(term: str, found: list[Option], entries: list[Entry]) -> list[Option]:
    """One option for each rendering, likeliest first."""
    options = {fold(option.text): option for option in found}
    mined = {key: option.confidence for key, option in options.items()}
    others = [*map(_from_entry, entries)]
    labelled = {fold(other.text) for other in others if other.status == "dictionary"}
    others += _from_dictionary(term, contested=any(option.status == "attested" for option in found + others))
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
        option.regions |= {region: max(n, option.regions.get(region, 0)) for region, n in other.regions.items()}
        option.evidence += [e for e in other.evidence if all(e.url != known.url for known in option.evidence)]
        option.setting += "\n" + other.setting
    return sorted(options.values(), key=lambda option: (option.status == "guessed", -option.confidence))
