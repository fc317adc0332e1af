"""All that the network knows of one term, in words."""

from itertools import islice

from msgspec import Struct

from oovtrans.errors import InputError
from oovtrans.network.graph import Graph, Weights
from oovtrans.network.languages import language_of
from oovtrans.network.terms import term_of


class Sense(Struct):
    translations: list[str]
    share: float
    cues: dict[str, float]
    neighbours: dict[str, float]


class Neighbourhood(Struct):
    term: str
    pairs: int
    translations: dict[str, float]  # P(translation | term)
    synonyms: list[str]
    neighbours: dict[str, float]  # φ, of its super-term if it has one
    senses: list[Sense]
    links: list[tuple[str, str, float]]  # among the neighbours


def neighbourhood(graph: Graph, text: str, top: int) -> Neighbourhood:
    term, label = graph.find(term_of(text)), graph.label
    if not term:
        raise InputError(f"the network has no term {text!r}. For a name or a rare term, try: oovtrans translate")

    def named(weights: Weights) -> dict[str, float]:
        return {label(at): round(weights[at], 5) for at in sorted(weights, key=weights.__getitem__, reverse=True)[:top]}

    chances = {rendering.term: rendering.forward for rendering in graph.renderings(term, language_of(text))}
    sense_of, senses = graph.senses(term), []
    for sense in sorted(set(sense_of.values())):
        own = {at: chances.get(at, 0) for at in sense_of if sense_of[at] == sense}
        share = sum(own.values()) / (sum(chances.get(at, 0) for at in sense_of) or 1)
        near = graph.neighbours(term, False, share)
        senses.append(Sense(list(named(own)), round(share, 3), named(graph.cues(term, sense)), named(near)))
    near = dict(islice(graph.neighbours(term).items(), top))
    links = [(label(a), label(b), round(x, 5)) for a in near for b, x in graph.neighbours(a).items() if b in near]
    synonyms = [*map(label, graph.synonyms(term))]
    pairs = round(float(graph.counts[term]))
    return Neighbourhood(label(term), pairs, named(chances), synonyms, named(near), senses, links)
