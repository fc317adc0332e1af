"""The names, acronyms and terms of art of an English document, each once."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from oovtrans.glossary.english import singular, usage
from oovtrans.glossary.jargon import is_defined, is_jargon, lemma, noun_phrases
from oovtrans.glossary.names import Run, find_names, has_capital, is_name_anywhere
from oovtrans.glossary.sentences import Sentence, read_sentences
from oovtrans.text import MAX_TERM_LENGTH, term_key


@dataclass
class Spotted:
    """`forms` counts the spellings that were merged. `context` is the sentence of the first mention."""

    context: str
    is_name: bool
    forms: Counter[str] = field(default_factory=Counter)
    term: str = ""

    @property
    def count(self) -> int:
        return self.forms.total()


def spot_terms(paragraphs: Iterable[str]) -> list[Spotted]:
    """The terms, most frequent first, and in order of appearance among equals."""
    sentences = list(read_sentences(paragraphs))
    found: dict[str, Spotted] = {}
    for sentence, run, is_name in _mentions(sentences):
        form = sentence.between(*run)
        if len(form) <= MAX_TERM_LENGTH:
            base = singular(form) if is_name and form[-2:-1].isupper() else form if is_name else lemma(form)
            # Case keeps an acronym apart from the word with the same letters: WHO, AIDS, SALT.
            key = base if base.isupper() and len(base) <= 4 else term_key(base)
            if key not in found:
                found[key] = Spotted(sentence.around(run[0]), is_name, term=base)
            spotted = found[key]
            spotted.forms[form] += 1
            if (spotted.is_name and not is_name and not is_name_anywhere(spotted.term)) or (
                spotted.term.isupper() and not base.isupper()
            ):
                spotted.term, spotted.is_name = base, is_name
    for key, into in [*_plural_names(found), *_short_names(found), *_determined_names(found)]:
        if key in found and into in found:
            found[into].forms += found.pop(key).forms
    for spotted in found.values():
        if not (spotted.is_name or spotted.term in spotted.forms or usage(term_key(spotted.term).split()[-1]).zipf):
            spotted.term = next(iter(spotted.forms)).lower()  # nothing shows that this unknown word is a plural
    return sorted(filter(_stands_out, found.values()), key=lambda spotted: -spotted.count)


def _mentions(sentences: list[Sentence]) -> Iterator[tuple[Sentence, Run, bool]]:
    """Each mention, and whether it is of a name. What counts as one depends on the whole document."""
    inside = {word.text for sentence in sentences for word in sentence.words if not word.leads}
    capitalised, lowered = set(filter(has_capital, inside)), set(filter(str.islower, inside))
    names = [list(find_names(sentence, capitalised, lowered)) for sentence in sentences]
    phrases = [
        [(run, lemma(sentence.between(*run))) for run in noun_phrases(sentence, _covered(runs))]
        for sentence, runs in zip(sentences, names, strict=True)
    ]
    counts = Counter(phrase for runs in phrases for _, phrase in runs)
    length = sum(len(sentence.words) for sentence in sentences)
    terms = {phrase for phrase in counts if is_jargon(phrase, counts, length)}
    for sentence, runs in zip(sentences, phrases, strict=True):
        terms.update(phrase for run, phrase in runs if is_defined(sentence, run))

    for sentence, named, runs in zip(sentences, names, phrases, strict=True):
        mentions = [(run, True) for run in named]
        taken: set[int] = set()
        for run, phrase in runs:
            if phrase in terms and taken.isdisjoint(covered := _covered([run])):
                mentions.append((run, False))
                taken |= covered
        yield from ((sentence, run, is_name) for run, is_name in sorted(mentions))


def _stands_out(spotted: Spotted) -> bool:
    """One capital on an everyday word (the State, the Board) does not make it a name; several do."""
    known = usage(spotted.term)
    is_everyday = spotted.term.istitle() and known.kind and known.zipf > 4.4 and known.capitals < 0.4
    return not (spotted.is_name and is_everyday and spotted.count < 3)


def _covered(runs: list[Run]) -> set[int]:
    return {at for first, last in runs for at in range(first, last + 1)}


def _plural_names(found: dict[str, Spotted]) -> Iterator[tuple[str, str]]:
    """Vikings and Viking; but Williams is not the plural of William."""
    for key, spotted in found.items():
        if spotted.is_name and " " in key and key.endswith("ies"):
            yield key, key[:-3] + "y"
        if not (spotted.is_name and key.endswith("s") and key[:-1] in found):
            continue
        is_rarer = usage(key).zipf < usage(key[:-1]).zipf - 0.5 and "g" not in usage(key[:-1]).lists
        if " " in key or is_rarer or usage(key).kind == "noun":
            yield key, key[:-1]


def _determined_names(found: dict[str, Spotted]) -> Iterator[tuple[str, str]]:
    """A defined term as a contract quotes it: "The Program", "This License"."""
    for key in found:
        first, _, rest = key.partition(" ")
        if first in ("the", "this") and rest in found and found[rest].is_name and found[rest].count > found[key].count:
            yield key, rest


def _short_names(found: dict[str, Spotted]) -> Iterator[tuple[str, str]]:
    """A person's surname or given name alone, with the full name, where only one person has it."""
    people: dict[str, list[str]] = defaultdict(list)
    for key, spotted in found.items():
        words = key.split()
        if spotted.is_name and len(spotted.term.split()) > 1 and _is_person(spotted.term.split()):
            for part in {words[0], words[-1], term_key(spotted.term.split()[-1])}:
                people[part].append(key)
    for part, keys in people.items():
        if len(keys) == 1 and part in found and found[part].is_name:
            yield part, keys[0]


def _is_person(words: list[str]) -> bool:
    if any(word.isupper() and not word.endswith(".") for word in words) or "of" in words:
        return False
    first, last = usage(words[0]), usage(words[-1])
    if ("g" in first.lists and first.capitals > 0.2) or words[0].endswith("."):
        return last.kind != "noun" or last.capitals > 0.3 or len(words) == 2
    return all(not usage(word).kind and usage(word).zipf < 4 for word in words)
