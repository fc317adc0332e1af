"""How text becomes terms. Sentence pairs, documents and queries all go through here, so their terms agree."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from Stemmer import Stemmer, version  # type: ignore[import-not-found]

from oovtrans.text import HAN, level

Token = tuple[str, int, int]  # a term, and where it starts and ends in the text

BREAK = ""  # in place of punctuation or a stop word, which no phrase crosses
LONGEST_PHRASE = 4
STEMMER: str = version()  # stems change from one release to another
HAN_RUN = re.compile(f"[{HAN}]+")

_STOP_WORDS = """
a about after all also am an and any are as at be because been before being between both but by can could
did do does doing during each else for from had has have having he her here hers him his how i if in into
is it its itself just ll many me might much must my nor not on onto or other our ours re shall she should so some
such t than that their theirs them then there these they this those to too upon us ve very was we were what when
where whether which while who whom whose why will with within would you your yours
的 地 得 之 了 着 过 是 在 于 和 与 及 以及 或 或者 或是 还是 而 而且 并 并且 但 但是 也 都 就 还 又 很 被 把 将 对 从
向 以 为 由 给 让 所 其 该 此 这 那 这个 那个 这些 那些 这种 那种 这样 一个 一些 一种 个 些 中 上 有 会 能 可以 要 等
吗 呢 吧 啊 呀 我 你 您 他 她 它 我们 你们 他们 她们 它们 们 谁 什么 哪 哪个 哪些 哪里 哪儿 哪种 哪位 哪一 哪家 哪一年
何 何时 何种 何处 为何 为什么 如何 怎么 怎样 怎么样 多少 几 是否 什么样 来 去 到 时
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())
_INSIDE_PHRASES = frozenset(["of", "the", "s"])  # Bank of China, Parkinson's disease
_ACCENTS = "\u0300-\u036f"  # as characters of their own, the way macOS writes them
_LETTER = f"[^\\W_{HAN}]"
_WORD = rf"\d+(?:\.\d+|,\d\d\d)+|{_LETTER}+(?:[{_ACCENTS}]+{_LETTER}*)*(?:\+\+|(?<=(?<![a-z])[cf])#)?"
_TOKEN = re.compile(rf"([{HAN}]+)|[a-z]{{1,6}}n't|({_WORD})|[^\w '-]+")
_NUMBER = re.compile(r"([\d,.]+)(?:s|st|nd|rd|th)?")
_INFLECTION = re.compile(r"(.)(?:\1?(?:ed|ing)|e?s?)|")  # from the stem's last letter on
_PLURAL = re.compile(r"(ies)$|(?<=ss)es$|(?<![su])s$")
_PIECE = re.compile(f"[{HAN}]|[^ {HAN}]+")
_JOINT = re.compile(f"(?<=[{HAN}]) (?=[{HAN}])")
_stem = Stemmer("english", 0).stemWord


@lru_cache(maxsize=500_000)
def _term(spelling: str) -> str | None:
    """A word less its inflection. Other endings stay, since "directive" is not translated as "direct" is.

    An acronym keeps its capitals, so that AIDS is not aid and WHO is no stop word.
    """
    word = re.sub(f"[{_ACCENTS}]", "", level(spelling))
    if number := _NUMBER.fullmatch(word):
        return number[1].replace(",", "")
    if 1 < len(word) <= 4 and spelling.isupper() and word not in ("the", "of", "and", "or", "for", "to", "in"):
        return word.upper()
    if word in _INSIDE_PHRASES:
        return None
    if word in STOP_WORDS:
        return BREAK
    stem = _stem(word)
    return stem if _INFLECTION.fullmatch(word, len(stem) - 1) else _PLURAL.sub(lambda end: "y" * bool(end[1]), word)


@lru_cache(maxsize=500_000)
def root(word: str) -> str:
    """The stem that a word's derivatives share."""
    if word.isupper():
        return word.lower()
    while not is_chinese(word) and (stem := _stem(word)) != word:
        word = stem
    return word


@cache
def segmenter() -> Callable[[str], list[str]]:
    """What cuts a run of Han characters into words."""
    import rjieba  # takes a tenth of a second, which an English query does not need

    return rjieba.cut


def tokens(text: str) -> Iterator[Token]:
    """English words, uninflected, and Chinese words in Simplified characters, with a BREAK for all that is left out."""
    for match in _TOKEN.finditer(level(text)):
        start, end = match.span()
        if match.lastindex == 1:
            for word in segmenter()(match[1]):
                yield BREAK if word in STOP_WORDS else word, start, (start := start + len(word))
        elif (term := _term(text[start:end]) if match.lastindex else BREAK) is not None:
            yield term, start, end


def joined(terms: list[str]) -> str:
    """The term for a phrase: English words have spaces between them, Chinese ones none."""
    return _JOINT.sub("", " ".join(terms))


def written(text: str) -> Iterator[Token]:
    """The tokens that documents are matched on: no BREAK, and Chinese uncut, as a stop word may be in a name."""
    for match in _TOKEN.finditer(level(text)):
        start, end = match.span()
        if term := match[1] or (match.lastindex and _term(text[start:end])):
            yield term, start, end


@lru_cache(maxsize=100_000)
def term_of(text: str) -> str:
    """A word or phrase as one term."""
    return joined([term for term, _, _ in written(text)])


@lru_cache(maxsize=100_000)
def pieces(term: str) -> list[str]:
    """A term's stems and Han characters: the units in which documents are matched."""
    return [*map(root, _PIECE.findall(term))]


def is_chinese(term: str) -> bool:
    return HAN_RUN.match(term) is not None
