"""Whether the renderings in use speak against one that was not found. It may be a synonym that the sources lack."""

from collections.abc import Sequence

from oovtrans.glossary.english import usage
from oovtrans.lexicon import words
from oovtrans.records import Candidate
from oovtrans.text import DOT, case_of, fold, has_han, level


def is_contradicted(term: str, rendering: str, rivals: Sequence[Candidate], room: float, kin: float) -> bool:
    """Usage is settled if it leaves at most `room` for a new rendering. One with over `kin` could be a synonym."""
    # A term left in English is a matter of style, and a dictionary's lesser senses contradict nothing.
    if not has_han(rendering) or not any(rival.status == "attested" or rival.confidence > 0.5 for rival in rivals):
        return False
    if any(_is_miscut(fold(rendering), fold(rival.text)) for rival in rivals):
        return True
    if any(_is_form_of(rendering, rival.text) for rival in rivals):
        return False
    is_settled = _unseen_share(rivals) <= room
    if case_of(term) == "u":  # the same letters stand for many things
        return is_settled
    is_foreign = _kinship(term, rendering, rivals) <= kin
    is_plain_word = case_of(term) and usage(term).kind and usage(term).capitals < 0.5
    is_idiom = term.islower() and not any(rival.pages for rival in rivals)
    has_many_senses = is_plain_word or is_idiom
    return (is_settled and is_foreign) if has_many_senses else (is_settled or is_foreign)


def _unseen_share(rivals: Sequence[Candidate]) -> float:
    """Good and Turing's chance that the next page has a new rendering: the share of those seen once, smoothed."""
    return (sum(rival.pages == 1 for rival in rivals) + 1) / (sum(rival.pages for rival in rivals) + 1)


def _is_miscut(ours: str, theirs: str) -> bool:
    """A character too few or too many in front, where Chinese shows no boundary."""
    return len(theirs) > 2 and (ours == theirs[1:] or ours[1:] == theirs)


def _is_form_of(rendering: str, rival: str) -> bool:
    """A fuller form (设得兰群岛, 设得兰), or one part of a name."""
    ours, theirs = fold(rendering), fold(rival)
    return (len(theirs) > 1 and theirs in ours) or ours in map(fold, level(rival).split(DOT))


def _kinship(term: str, rendering: str, rivals: Sequence[Candidate]) -> float:
    """The share of a rendering's characters that are in a rival, or in a translation of one of the term's words."""
    known = {char for rival in rivals for char in fold(rival.text)} | set(fold(term))
    for word in words.english_words(term):
        known.update(*words.translations(word), words.characters(word))
    return sum(char in known for char in fold(rendering)) / len(fold(rendering))
