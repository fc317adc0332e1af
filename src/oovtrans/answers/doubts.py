"""How far to trust a bundled finding and a dictionary entry. Neither comes with a quotation for the user to judge."""

from oovtrans.lexicon import words
from oovtrans.lexicon.dictionary import Sense
from oovtrans.lexicon.plausibility import borne_out
from oovtrans.lexicon.regions import leaning
from oovtrans.records import Entry, Region
from oovtrans.text import case_of, fold, has_han

ESTABLISHED = 3  # the pages from which a finding needs nothing else to bear it out
RARE = 0.25  # a region whose pages use it as little as this, beside another's, may have a wording of its own
USUAL = 5  # of a word's translations
DOUBT = 0.85  # what is left of a doubtful finding's confidence, which is then never sure


def _is_foreign(entry: Entry, region: Region) -> bool:
    if not entry.regions:
        return leaning(entry.text, region) < 0
    return entry.regions.get(region, 0) <= RARE * max(entry.regions.values())


def _is_doubtful(term: str, entry: Entry, region: Region, listed: list[str]) -> bool:
    if _is_foreign(entry, region):
        return region != "zh-CN" or listed != [fold(entry.text)]
    if fold(entry.text) in listed[:1] or entry.pages >= ESTABLISHED:
        return False
    if listed and case_of(term) == "l":  # an everyday word has many senses
        return True
    return fold(entry.text) not in listed and not all(borne_out(term, entry.text))


def trust_in(term: str, entry: Entry, region: Region, senses: list[Sense]) -> float:
    """Less than 1 for a finding that may hold only in its own sentence, or only in another region."""
    listed = [fold(sense.chinese) for sense in senses]
    return DOUBT if entry.confidence and not has_han(term) and _is_doubtful(term, entry, region, listed) else 1


def _link(term: str, chinese: str) -> float:
    return 0 if has_han(term) else words.translations(term.lower()).get(chinese, 0)


def gives_way(term: str, entry: Entry, region: Region, first: Sense) -> bool:
    """Whether a finding that is not sure should follow the dictionary's first sense, which is mostly the mainland's."""
    if region == "zh-CN" and not has_han(term) and _is_foreign(entry, region):
        placed = sum((entry.regions or {}).values())
        if placed >= ESTABLISHED or leaning(entry.text, region) < leaning(first.chinese, region):
            return True
    is_longer_name = fold(first.chinese) in fold(entry.text) and entry.pages < ESTABLISHED
    return is_longer_name or _link(term, entry.text) < _link(term, first.chinese)


def is_unusual(term: str, first: Sense) -> bool:
    """Whether translators have words for an everyday word, and the dictionary's first sense is not among the usual."""
    usual = [*words.translations(term)][:USUAL] if case_of(term) == "l" and not has_han(term) else []
    return bool(usual) and first.chinese not in usual
