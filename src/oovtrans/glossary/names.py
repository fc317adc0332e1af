"""Names and acronyms in an English sentence, told by their capitals."""

import re
from collections.abc import Container, Iterator
from itertools import takewhile

from oovtrans.glossary.english import usage, word_set
from oovtrans.glossary.sentences import Sentence, Word

# The numbers of a phrase's first and last word in its sentence.
Run = tuple[int, int]


_PARTICLES = word_set("de del della di da dos du la le van von der den ter bin ibn al el y nad upon")
_TITLES = word_set(
    """mr mrs ms miss dr prof professor sir dame lady lord king queen prince princess emperor pope president chairman
    chairwoman chair chancellor premier minister secretary senator sen rep representative governor gov mayor judge
    justice general gen colonel col captain capt lieutenant lt admiral rev reverend bishop ambassador ceo director
    spokesman spokeswoman owner coach founder uncle aunt inspector"""
)
_CALENDAR = word_set(
    """january february march april may june july august september october november december jan feb apr aug sept
    oct nov dec monday tuesday wednesday thursday friday saturday sunday bc ad bce ce am pm a.m p.m"""
)
_SELDOM_NAMES = word_set("i ok okay inc ltd corp tv god internet latin polish western eastern communist")
_PARTS_OF_A_TEXT = word_set("chapter figure fig table section page part note")
_NOT_NAMES = _CALENDAR | _TITLES | _SELDOM_NAMES | _PARTS_OF_A_TEXT
_SMALL_IN_NAMES = word_set("first second third one two three four five six seven eight nine ten may will")
_NAMED_AFTER = word_set(
    "syndrome disease diabetes virus theorem lemma conjecture equation equations algorithm coefficient constant paradox"
)
_BODIES = word_set(
    "agency association center centre centers commission committee convention council conference fund institute "
    "bureau department ministry office organization organisation panel society treaty"
)
_ROMAN = re.compile(r"[IVX]+")
# A file or web address, a variable in a program, a chemical formula.
_CODE = re.compile(r".+\.(?!js$)[a-z]{2,4}|([a-z]{4,}|get|set|is)[A-Z].*|[A-Z]-[A-Z-]+")
_DERIVED = re.compile(r"(anti|non|pro|pre|post|mid|ex|then)-.*|.*-[a-z]+ed|\d+[A-Z]{1,2}")
_NUMBER = re.compile(r"\d{1,3}")


def _plain(word: Word) -> str:
    return word.text.lower().rstrip(".")


def _is_nationality(word: Word) -> bool:
    return usage(_plain(word).rpartition("-")[2].removesuffix("s")).kind == "nationality"


def has_capital(text: str) -> bool:
    """Whether a word is written as a name is: Paris, iPhone, al-Qaeda; but not non-English, nor V-shaped."""
    return text != text.lower() and not _DERIVED.fullmatch(text)


def is_name_anywhere(text: str) -> bool:
    """Whether a capitalised word is a name even where any word would have a capital."""
    known = usage(text)
    if "-" in text and not known.zipf:
        return any(map(is_name_anywhere, filter(has_capital, text.split("-"))))
    if text.isupper():
        if "/" in text:
            return any(map(is_name_anywhere, text.split("/")))
        is_word = known.zipf > 3 or len(text) > 6  # an acronym seldom spells a long word
        return not (known.kind and is_word and known.capitals < 0.5)
    if text[1:] != text[1:].lower():
        return True
    return known.kind != "other" and (
        known.capitals >= 0.6 or (not known.kind and known.capitals >= 0.3) or not known.zipf
    )


def find_names(sentence: Sentence, capitalised: Container[str], lowered: Container[str]) -> Iterator[Run]:
    """`capitalised` has the words that the document capitalises inside sentences, `lowered` those that it does not."""
    words = sentence.words

    def opens_name(at: int) -> bool:
        following = words[at + 1 : at + 2]
        return any(w.follows and not w.leads and has_capital(w.text) for w in following)

    def is_name(at: int) -> bool:
        text = words[at].text
        if not has_capital(text) or _CODE.fullmatch(text):
            return False
        if usage(text).kind == "other" and not (text.isupper() and text in capitalised):
            in_name = opens_name(at) or (words[at].follows and has_capital(words[at - 1].text))
            return _plain(words[at]) in _SMALL_IN_NAMES and in_name and not words[at].leads
        if not words[at].leads:
            return True
        if text in capitalised and text.lower() not in lowered:
            return True
        if not usage(text).zipf and at + 1 < len(words) and words[at + 1].text in ("the", "a", "an"):
            return False  # an unknown verb that opens an instruction
        if is_name_anywhere(text) and (text.lower() not in lowered or text in capitalised):
            return True
        # "Federal Reserve officials said" opens with a name, and "Yesterday Google said" does not.
        fits = usage(text).kind in ("noun", "adjective") or "g" in usage(text).lists
        return fits and opens_name(at)

    at = 0
    while at < len(words):
        last = _quoted_title(sentence, at)
        if last is not None:
            yield at, last
        elif is_name(at):
            last = at
            while last - at < 12:
                if last + 1 < len(words) and _continues(words[last], words[last + 1]) and is_name(last + 1):
                    last += 1
                elif (joined := _joined(sentence, at, last)) is not None:
                    last = joined
                else:
                    break
            if (tail := _tail(sentence, at, last)) is not None:
                yield at, (last := tail)
            else:
                yield from _trimmed(sentence, at, last)
        at = (at if last is None else last) + 1


def _continues(word: Word, following: Word) -> bool:
    """A word twice over is a heading that runs into its text."""
    return following.follows and following.text != word.text


def _tail(sentence: Sentence, first: int, last: int) -> int | None:
    """The last word of a term that goes on in lower case or figures: Asperger syndrome, Type 1 diabetes."""
    words = sentence.words
    tail = [word.text for word in takewhile(lambda word: word.follows, words[last + 1 : last + 3])]
    if not tail or usage(words[last].text).kind == "nationality" or _plain(words[last]) in _NOT_NAMES:
        return None
    if _NUMBER.fullmatch(tail[0]):
        if tail[1:] and tail[1] in _NAMED_AFTER:
            return last + 2
        is_numbered = last > first or (len(tail[0]) > 1 and is_name_anywhere(words[last].text))
        return last + 1 if is_numbered and (not tail[1:] or usage(tail[1]).kind == "other") else None
    is_listed = set("tc") & set(usage(sentence.between(first, last + 1)).lists) and tail[0].islower()
    return last + 1 if (is_listed or tail[0] in _NAMED_AFTER) and is_name_anywhere(words[last].text) else None


def _quoted_title(sentence: Sentence, first: int) -> int | None:
    """The last word of a title in quotation marks, such as "Welcome to the Edge", that starts here."""
    text, words = sentence.paragraph, sentence.words
    if text[words[first].start - 1 : words[first].start] not in ('"', "“") or not words[first].text[0].isupper():
        return None
    for last in range(first + 1, min(first + 12, len(words))):
        word = words[last]
        if not word.follows or (word.text.islower() and usage(word.text).kind != "other"):
            return None
        if re.match(r'[,.]?["”]', text[word.end : word.end + 2]):
            return last if word.text[0].isupper() and word.text != "I" else None
    return None


def _joined(sentence: Sentence, first: int, last: int) -> int | None:
    """The next capitalised word, if the small words before it belong to the name: Bank of England, Vasco da Gama."""
    words = sentence.words
    if sentence.paragraph[words[last].end : words[last].end + 3] == " & " and last + 1 < len(words):
        return last + 1 if has_capital(words[last + 1].text) else None
    for ahead in range(last + 1, min(last + 4, len(words))):
        if not words[ahead].follows:
            return None
        if has_capital(words[ahead].text):
            break
    else:
        return None
    between = [word.text for word in words[last + 1 : ahead]]
    if not between:
        return None
    ends = range(ahead, min(ahead + 4, len(words)))
    if _PARTICLES.issuperset(between) or any("n" in usage(sentence.between(first, end)).lists for end in ends):
        return ahead
    if between == ["and"]:  # Ministry of Trade and Industry
        in_body = _plain(words[first]) in _BODIES and last > first + 1
        return ahead if in_body and usage(words[ahead].text).capitals < 0.5 else None
    head = usage(words[last].text)
    is_common = (
        head.kind in ("noun", "adjective")
        and "g" not in head.lists
        and (head.capitals < 0.9 or head.zipf < 4 or last > first)
    )
    is_whole = any(word.text.islower() for word in words[first:last])
    if not is_common or is_whole or _plain(words[ahead]) in _CALENDAR:
        return None
    if between == ["of"] or (between == ["of", "the"] and (last == first or usage(words[ahead].text).zipf > 5.3)):
        return ahead
    return ahead if between in (["for"], ["on"]) and _plain(words[last]) in _BODIES else None


def _trimmed(sentence: Sentence, first: int, last: int) -> Iterator[Run]:
    """The run without a person's titles; nothing if what is left is no name."""
    words = sentence.words
    for at in range(last - 1, first - 1, -1):
        following = words[at + 1].text
        if _plain(words[at]) in _TITLES and following[0].isupper():
            is_person = is_name_anywhere(following) or "g" in usage(following).lists or words[at].text.endswith(".")
            if is_person and (at == first or "g" not in usage(words[at - 1].text).lists):
                yield from _trimmed(sentence, first, at - 1) if at == first + 1 else ()
                first = at + 1
                break
    if last > first and _is_nationality(words[first]) and "g" in usage(words[first + 1].text).lists:
        first += last > first + 1
    while first < last and _plain(words[last]) in _CALENDAR and "g" not in usage(words[first].text).lists:
        last -= 1
    if first < last:
        yield first, last
        return
    word, known = words[first], usage(words[first].text)
    if _plain(word) in _NOT_NAMES or len(_plain(word)) < 2 or _ROMAN.fullmatch(word.text):
        if word.text in ("C", "R") and word.follows:  # the programming languages
            yield first, last
    elif word.text.isupper():
        if len(word.text) <= 3 or (is_name_anywhere(word.text) and (known.zipf or len(word.text) <= 10)):
            yield first, last
    elif known.kind not in ("other", "participle") and not _is_nationality(word):
        yield first, last
