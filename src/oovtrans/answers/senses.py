"""Grouping renderings by sense, and letting a context choose among the senses."""

import math
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance import LCSseq

from oovtrans.answers.findings import Option
from oovtrans.lexicon import topics
from oovtrans.lexicon.sounds import likeness
from oovtrans.lexicon.words import english_words
from oovtrans.text import find_term, fold, level

PLAUSIBLE = 0.2  # the confidence from which a rendering may stand for a sense
# The cosine from which two renderings are used about the same things. A phrase seldom has two senses; two
# regions' words, or two transliterations, mostly have one.
SAME_WORD, SAME_NAME, SAME_PHRASE = 0.75, 0.5, 0.1
PULL = 11.0  # how many nats of confidence a cosine of 1 outweighs


def _worded_alike(first: str, second: str) -> bool:
    shared = LCSseq.similarity(first, second)
    return shared == min(len(first), len(second)) or shared >= (0.85 if first.isascii() else 0.6) * max(
        len(first), len(second)
    )


@dataclass
class Reading:
    term: str
    option: Option

    @cached_property
    def topic(self) -> topics.Vector:
        return topics.unit(topics.topic(self.option.setting) + 0.6 * topics.topic_of_context(self.option.text))

    @cached_property
    def by_sound(self) -> bool:
        word = "".join(english_words(self.term))
        return bool(word) and self.term.istitle() and likeness([(word, self.option.text)])[0] > -4

    @property
    def home(self) -> str | None:
        """The region that uses it most."""
        return max(self.option.regions, key=self.option.regions.__getitem__, default=None)

    def agrees(self, other: "Reading") -> bool:
        """Whether the two have one sense."""
        if _worded_alike(fold(self.option.text), fold(other.option.text)):
            return True
        if " " in self.term.strip() or (len({self.home, other.home} - {None}) == 2 and not self.term.isupper()):
            least = SAME_PHRASE
        elif self.by_sound and other.by_sound:
            least = SAME_NAME if self.option.setting and other.option.setting else -1
        else:
            least = SAME_WORD
        return bool(self.topic @ other.topic >= least)


def _grouped(term: str, options: list[Option]) -> list[list[Reading]]:
    senses: list[list[Reading]] = []
    for reading in (Reading(term, option) for option in options):
        if (sense := next((sense for sense in senses if reading.agrees(sense[0])), None)) is None:
            senses.append(sense := [])
        sense.append(reading)
    return senses


def by_sense(term: str, options: list[Option], context: str) -> list[Option]:
    """Number the senses, if there are several. With a context, the sense that fits it comes first."""
    plausible = [o for o in options if o.confidence >= PLAUSIBLE and (o.status != "guessed" or o.evidence)]
    if len(plausible) < 2 or len(senses := _grouped(term, plausible)) < 2:
        return options
    if context:
        text = level(context)
        for start, end in find_term(term, text):
            text = text[:start] + " " * (end - start) + text[end:]
        wanted = topics.topic_of_context(text)

        def fit(sense: list[Reading]) -> float:
            usual = math.log(sense[0].option.confidence) + 0.3 * math.log1p(sense[0].option.pages)
            return usual + PULL * max(float(reading.topic @ wanted) for reading in sense)

        if wanted.any():
            senses.sort(key=fit, reverse=True)
    for number, sense in enumerate(senses, 1):
        for reading in sense:
            reading.option.sense = number
    return sorted(options, key=lambda option: option.sense != 1) if context else options
