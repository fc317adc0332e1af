"""From a query's text to weighted clauses in the other language."""

import re
from dataclasses import dataclass, field
from math import sqrt
from typing import TYPE_CHECKING

from oovtrans.errors import InputError
from oovtrans.lexicon import dictionary
from oovtrans.network.graph import Graph
from oovtrans.network.languages import Language, language_of
from oovtrans.network.terms import LONGEST_PHRASE, STOP_WORDS, is_chinese, term_of
from oovtrans.retrieval.decoding import Slot, decode
from oovtrans.retrieval.expansion import missing_terms
from oovtrans.retrieval.query import Clause, Query, Translation
from oovtrans.retrieval.segmentation import MOST_TRANSLATIONS, RARE, Unit, match_key, segment, subwords
from oovtrans.retrieval.switches import PARTS, Method, Part
from oovtrans.text import level

if TYPE_CHECKING:
    from oovtrans.records import Answer
    from oovtrans.retrieval.names import Names
    from oovtrans.retrieval.rulings import Rulings
    from oovtrans.translator import Translator

LONGEST_QUERY = 5000  # characters
FLATTER = 0.25  # the power of P(translation | term) · P(term | translation) that is a translation's weight
SPECIFIC = 0.6  # and of a word's rarity that is the word's
SYNONYM = 0.2
KEPT = 0.3  # the least weight of an English word as itself: Chinese writers often leave one untranslated
DICT_COMMON, DICT_RARE = 0.3, 0.8  # of a dictionary's main sense, for a term that the network knows well, and lacks
LACKING = 0.8  # the doubt from which the term translator is asked
FAMILIAR, UNSEEN = 0.05, 0.99  # and from which a name, or a word in lower case, is matched by sound
UNCERTAIN = 0.5  # from which a long word or a phrase is known by its parts
SOUNDS_RIGHT = 0.3  # the chance of a match by sound from which characters are taken for one name
_OR = re.compile(r"[\s,，]*(?:or|或者?|或是|还是)\s*(?:an? |the )?")


class LongQueryError(InputError):
    """A fault of one query, after which others can go on."""


@dataclass
class QueryTranslator:
    """`translator` is asked for what the network lacks, and `names` are those of the collection to be searched."""

    graph: Graph
    translator: "Translator | None" = None
    names: "Names | None" = None
    method: Method = "network"
    parts: frozenset[Part] = PARTS
    rulings: "Rulings | None" = None
    keeps_chinese: bool = False  # whether a Chinese word also stands for itself, as an English one always does
    answers: dict[str, "Answer"] = field(default_factory=dict, repr=False)  # of `translator`, so far

    def translate(self, text: str, language: Language | None = None) -> Query:
        if len(text) > LONGEST_QUERY:
            raise LongQueryError(f"the query {text[:30]!r}… is longer than {LONGEST_QUERY:,} characters. Shorten it.")
        language = language or language_of(text)
        units = self._units(text, language)
        if self.method == "network":
            self._from_network(units, language)
        every = [inner for unit in units for inner in unit.walk() if not inner.is_approved]
        foreign = [unit for unit in every if self._is_foreign(unit, language)]
        for unit in foreign:
            self._from_dictionary(unit)
            self._from_sounds(unit)
        self._from_translator([unit for unit in foreign if unit.doubt > LACKING and unit.term[1:2].isalpha()])
        for unit in every:
            may_stay = not unit.parts and (self.keeps_chinese or not is_chinese(unit.term))
            if may_stay or not self._is_foreign(unit, language):
                unit.offer(unit.source, max(unit.doubt, KEPT), "kept", unit.term)
        return Query(text, language, _with_alternatives(text, units) + self._expansion(units))

    def _units(self, text: str, language: Language) -> list[Unit]:
        """The words and phrases, with what the glossary says of them."""
        rulings = self.rulings.on(text, language) if self.rulings and self.method != "none" else {}
        units = list(segment(text, self._is_phrase, [span for span in rulings if rulings[span].approved]))
        for unit in (inner for outer in units for inner in outer.walk()):
            if ruling := rulings.get((unit.start, unit.end)):
                for approved in ruling.approved:
                    unit.offer(approved, 1, "approved")
                unit.is_approved, unit.forbidden = bool(ruling.approved), ruling.forbidden
        return units

    def _is_foreign(self, unit: Unit, language: Language) -> bool:
        """Whether it is to be translated. An English word in a Chinese query is not."""
        return self.method != "none" and is_chinese(unit.term) == (language == "zh")

    def _uses(self, part: Part) -> bool:
        methods = ("network", "dictionary+oov") if part in ("oov", "sounds") else ("network",)
        return part in self.parts and self.method in methods

    def _is_phrase(self, unit: Unit) -> bool:
        if "phrases" not in self.parts or self.method == "none":
            return False
        is_name = all(part.source.istitle() for part in unit.parts)
        return bool(
            (self.method == "network" and self.graph.number(unit.term))
            or dictionary.look_up(unit.source)
            or (is_name and self._uses("oov"))
            or self._sounds_known(unit.term)
        )

    def _is_word(self, term: str) -> bool:
        return self.graph.is_established(term) or self._sounds_known(term)

    def _sounds_known(self, term: str) -> bool:
        return is_chinese(term) and sum(self._alike(term).values()) > SOUNDS_RIGHT

    def _alike(self, name: str) -> dict[str, float]:
        return self.names.alike(name) if self.names and self._uses("sounds") else {}

    def _look_up(self, unit: Unit, language: Language) -> None:
        """Fetch its translations. A Chinese word also gets parts, if it is rare or is made of words."""
        if unit.is_approved:
            return
        if self._is_foreign(unit, language):
            unit.number = self.graph.find(unit.term)
            unit.renderings = self.graph.renderings(unit.number, language)
        if is_chinese(unit.term) and len(unit.term) > 1 and not unit.parts and unit.weight == 1:
            parts = [part for part in subwords(unit, self._is_word) if part.term not in STOP_WORDS]
            if unit.doubt > (UNCERTAIN if len(unit.term) > 2 else LACKING) or all(len(part.term) > 1 for part in parts):
                unit.parts = parts
        for part in unit.parts:
            self._look_up(part, language)

    def _from_network(self, units: list[Unit], language: Language) -> None:
        graph = self.graph
        for unit in units:
            self._look_up(unit, language)
        known = [inner for unit in units for inner in unit.walk() if inner.renderings]
        slots = [Slot(u.number, {r.term: r.forward for r in u.renderings[: 2 * MOST_TRANSLATIONS]}) for u in known]
        for unit, slot, belief in zip(known, slots, decode(graph, slots, self.parts), strict=True):
            weights = {r.term: (belief[r.term] * r.backward) ** FLATTER for r in unit.renderings if r.term in belief}
            best = max(weights, key=weights.__getitem__)
            for term, weight in weights.items():
                unit.offer(graph.label(term), weight / weights[best], "network", graph.term(term))
            unit.fits = {graph.term(term): min(1, belief[term] / slot.prior[term]) for term in belief}
            for synonym in graph.synonyms(best) if self._uses("merging") else ():
                unit.offer(graph.label(synonym), SYNONYM, "synonym", graph.term(synonym))
            if not unit.parts:
                unit.weight *= graph.rarity(unit.number) ** SPECIFIC

    def _from_dictionary(self, unit: Unit) -> None:
        """For a term that the network knows well, an entry counts for less, and for nothing if no pair used it."""
        forms = unit.source, unit.source.removesuffix("s"), unit.term
        places: dict[str, int] = {}
        for sense in next(filter(None, map(dictionary.look_up, forms)), []):
            places.setdefault(sense.english if is_chinese(unit.term) else sense.chinese, sense.place)
        for text, place in places.items():
            if len(text.split()) <= LONGEST_PHRASE:
                term = term_of(text)
                uses = float(self.graph.counts[self.graph.number(term)])
                weight = DICT_RARE * unit.doubt + DICT_COMMON * (1 - unit.doubt) * uses / (uses + RARE)
                unit.offer(text, weight / (1 + place / 2), "dictionary", term)

    def _from_translator(self, units: list[Unit]) -> None:
        if self.translator and self._uses("oov"):
            new = [*dict.fromkeys(unit.source for unit in units if unit.source not in self.answers)]
            self.answers.update(zip(new, self.translator.translate_many(new), strict=True))
            for unit in units:
                for candidate in self.answers[unit.source].candidates:
                    unit.offer(candidate.text, sqrt(candidate.confidence), candidate.status)

    def _from_sounds(self, unit: Unit) -> None:
        may_be_name = is_chinese(unit.term) or unit.source.istitle()
        if unit.doubt > (FAMILIAR if may_be_name else UNSEEN):
            for name, chance in self._alike(level(unit.source)).items():
                unit.offer(name.title(), sqrt(chance), "guessed")

    def _expansion(self, units: list[Unit]) -> list[Clause]:
        if not (self._uses("expansion") and self._uses("links")):
            return []
        graph = self.graph
        ideas = [idea for unit in units for idea in (unit.parts if unit.doubt > UNCERTAIN else []) or [unit]]
        best = [max(idea.translations.values(), key=lambda t: t.weight).term for idea in ideas if idea.translations]
        used = {key for unit in units for inner in unit.walk() for key in inner.translations}
        used |= {match_key(term_of(text)) for unit in units for inner in unit.walk() for text in inner.forbidden}
        anchors, merged = [*map(graph.find, best)], self._uses("merging")
        added = missing_terms(graph, anchors, lambda term: match_key(graph.term(term)) in used, merged)
        return [
            Clause("", "expansion", round(weight, 3), [Translation(graph.label(t), 1, "network", graph.term(t))])
            for t, weight in added.items()
        ]


def _with_alternatives(text: str, units: list[Unit]) -> list[Clause]:
    """The units' clauses, with those on both sides of an "or" in one."""
    runs: list[list[Unit]] = []
    for unit in units:
        if runs and _OR.fullmatch(level(text[runs[-1][-1].end : unit.start])):
            runs[-1].append(unit)
        else:
            runs.append([unit])
    return [
        Clause(text[run[0].start : run[-1].end], "or", 1, [], [unit.clause() for unit in run])
        if len(run) > 1
        else run[0].clause()
        for run in runs
    ]
