"""What counts as Chinese, when two spellings are the same, and where a term stands in a text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import opencc

if TYPE_CHECKING:
    from oovtrans.codes import CharTable

# For use inside [...]: 〇, Extension A, the main block, the compatibility block and Extensions B to J.
HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003347f"
DOT = "·"
MAX_TERM_LENGTH = 200

Span = tuple[int, int]

_HAN = re.compile(f"[{HAN}]")
_NOT_WORD = re.compile(r"[\W_]")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_LOOKALIKES = {
    **dict.fromkeys("•‧・･∙⋅．", DOT),
    **dict.fromkeys("‐‑‒–−", "-"),
    **dict.fromkeys("「『", "“"),
    **dict.fromkeys("」』", "”"),
    **dict(zip("〈〉【】〔〕’øłđıß", "《》[][]'oldis", strict=True)),
}


@cache
def converter(config: str) -> opencc.OpenCC:
    return opencc.OpenCC(config)


class _Levelled(dict[int, str]):
    """A table for str.translate that works each character out when it first meets it."""

    def __missing__(self, code: int) -> str:
        char = chr(code).lower()[0]
        if char in _LOOKALIKES:
            plain = _LOOKALIKES[char]
        elif char.isspace() or unicodedata.category(char) in ("Cc", "Cs"):
            plain = "\n" if char == "\n" else " "
        elif _HAN.match(char):
            plain = converter("t2s").convert(unicodedata.normalize("NFC", char))
        else:
            plain = "".join(c for c in unicodedata.normalize("NFKD", char) if not unicodedata.combining(c)).lower()
        self[code] = plain if len(plain) == 1 else char
        return self[code]


_LEVELLED = _Levelled()
_LONG = 150  # characters, from which arrays beat str.translate


@cache
def _levelled_codes() -> "CharTable":
    from oovtrans.codes import CharTable

    return CharTable(lambda char: ord(_LEVELLED[ord(char)]), "<u4")


def level(text: str) -> str:
    """Remove script, width, case and accents, character for character, so that positions carry over."""
    if len(text) < _LONG or text.isascii():
        return text.translate(_LEVELLED)
    return str(_levelled_codes()(text).data, "utf-32-le")


def fold(text: str) -> str:
    """The key under which spellings that differ only in script, width, case, dots or spaces are one rendering."""
    return _NOT_WORD.sub("", level(text))


def has_han(text: str) -> bool:
    return _HAN.search(text) is not None


@lru_cache(maxsize=1024)
def term_key(term: str) -> str:
    """A term as it is matched: levelled, with hyphens as spaces. Its symbols stay: C, C++ and C# differ."""
    return " ".join(level(term).replace("-", " ").split())


def case_of(term: str) -> str:
    """Case tells single words apart: u for SWIFT, t for Swift, l for swift."""
    return (
        "" if " " in term_key(term) else "u" if term.removesuffix("s").isupper() else "l" if term[:1].islower() else "t"
    )


def is_acronym(term: str) -> bool:
    """Whether its letters may stand for words, as those of NASA and mRNA do."""
    capitals = sum(map(str.isupper, term))
    return " " not in term and 2 <= capitals <= 10 and capitals >= 0.6 * sum(map(str.isalpha, term))


def _joins(char: str) -> bool:
    return char < "\u0250" and char.isalnum()


def find_term(term: str, levelled: str) -> Iterator[Span]:
    """Each place where the term, or its plural, stands as whole words in a text that went through `level`."""
    key = term_key(term)
    if not key:
        return
    text = levelled.replace("-", " ")
    latin_start, latin_end = _joins(key[0]), _joins(key[-1])
    # After a capital an "s" may be a plural (APIs), but it makes a different name of William or Adam.
    takes_plural = len(key) > 2 and key[-1].isalpha() and latin_end and not term.split()[-1].istitle()
    start = text.find(key)
    while start >= 0:
        end = start + len(key)
        if takes_plural and text[end : end + 1] == "s":
            end += 1
        after = text[end : end + 2]
        runs_on = latin_end and (_joins(after[:1]) or after == "++" or (len(key) == 1 and after[:1] == "#"))
        if runs_on or (latin_start and start and _joins(text[start - 1])):
            end = start + 1
        else:
            yield start, end
        start = text.find(key, end)


def host_of(url: str) -> str:
    return url.partition("//")[2].partition("/")[0]


def printable(text: str) -> str:
    """Text that cannot move a terminal's cursor, reorder its line or break a row."""
    return _CONTROL.sub(" ", text)
