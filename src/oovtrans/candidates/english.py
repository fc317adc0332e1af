"""The candidates for a Chinese term: the English that stands beside it."""

import re
from collections import Counter, defaultdict

from oovtrans.records import Proposal
from oovtrans.snippets import Pages
from oovtrans.text import MAX_TERM_LENGTH, level, term_key

MOST = 6

# A stretch of English in levelled text. A comma ends it; a dot that ends it is kept only after an initial.
PHRASE = re.compile(r"[a-z0-9]+(?:(?:[ '&/+:-]{1,3}|\. ?)[a-z0-9]+)*(?:\+\+|#|(?<=\.[a-z])\.)?")
_AFTER = re.compile(r"[^\n。()\[\]]{0,4}?[ ”》\"]*[(\[][^()\[\]\n]{1,160}|[ ”》\",:|]*[a-z][a-z0-9 .'&+-]*")
_BEFORE = re.compile(r"[a-z][a-z0-9 .'&+-]*[ ”》\"]*[(\[:,|]?[ “《\"]*$")


def english_beside(pages: Pages) -> list[Proposal]:
    """The commonest phrases in a bracket after the term, or just before or after it."""
    votes: Counter[str] = Counter()
    written: dict[str, Counter[str]] = defaultdict(Counter)
    for start, end in pages.mentions:
        left = max(0, start - 80)
        beside = [_AFTER.match(pages.text, end, end + 180), _BEFORE.search(pages.text, left, start)]
        for stretch in filter(None, beside):
            for phrase in PHRASE.finditer(pages.text, *stretch.span()):
                if sum(map(str.isalpha, phrase[0])) > 1 and len(phrase[0]) <= MAX_TERM_LENGTH:
                    key = term_key(phrase[0])
                    votes[key] += 3 if "(" in stretch[0] else 1
                    written[key][pages.raw[slice(*phrase.span())]] += 1
    return [
        Proposal(written[key].most_common(1)[0][0], sorted(set(map(level, written[key]))), [], {})
        for key, _ in votes.most_common(MOST)
    ]
