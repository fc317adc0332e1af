"""What a glossary asks of a translation, term by term."""

from collections.abc import Iterable
from typing import NamedTuple

from oovtrans.lexicon.entries import CHOSEN, FOUND, Glossary
from oovtrans.text import DOT, fold, has_han, level


class Rule(NamedTuple):
    term: str
    accepted: list[str]
    forbidden: list[str]
    rivals: list[str]
    required: bool = True  # a surname, which is only implied by its full name's row, is not

    @property
    def is_name(self) -> bool:
        return self.term != self.term.lower()


def rules_of(glossary: Glossary, from_chinese: bool) -> dict[str, Rule]:
    """A rule for each term of the source's language that has more than a guess, and for each surname."""
    sides = (side for pair in glossary.pairs if pair.status != "guessed" for side in (pair.term, pair.translation))
    made = (_rule(glossary, term) for term in dict.fromkeys(sides) if has_han(term) == from_chinese)
    rules = {rule.term: rule for rule in made if rule.accepted or rule.forbidden}
    for rule in list(rules.values()):
        if short := _surname(rule):
            rules.setdefault(short.term, short)
    return rules


def _rule(glossary: Glossary, term: str) -> Rule:
    pairs = glossary.lookup(term)
    forbidden = [pair.translation for pair in pairs if pair.status == "forbidden"]
    banned = set(map(fold, forbidden))
    accepted = [pair.translation for pair in pairs if pair.status in CHOSEN] or [
        pair.translation for pair in pairs if pair.status in FOUND and fold(pair.translation) not in banned
    ]
    rivals = [rival for pair in pairs for rival in pair.row.cells.get("rivals", "").split("|") if has_han(rival)]
    return Rule(term, list(dict.fromkeys(accepted)), [text for text in forbidden if text not in accepted], rivals)


def _surname(rule: Rule) -> Rule | None:
    """Jerome Powell as 杰罗姆·鲍威尔 implies Powell as 鲍威尔."""
    words = rule.term.split()
    if len(words) < 2 or not words[-1].istitle() or not (accepted := _last_parts(rule.accepted)):
        return None
    return Rule(words[-1], accepted, [], _last_parts(rule.rivals + rule.forbidden), required=False)


def _last_parts(renderings: Iterable[str]) -> list[str]:
    parts = (text[level(text).rindex(DOT) + 1 :] for text in renderings if DOT in level(text))
    return [part for part in parts if fold(part)]
