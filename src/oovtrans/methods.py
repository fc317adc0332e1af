"""The methods. Each is a configuration of the one flow."""

from dataclasses import dataclass

from oovtrans.errors import InputError


@dataclass(frozen=True)
class Method:
    name: str
    tagged: bool  # whether the boundary tagger proposes candidates, and its features are measured
    pieces: int  # of the line along which a feature adds to the score; 1 is linear
    alpha: float = 0.4  # the least cohesion of a key term
    shortlist: int = 10  # how many key terms become candidates
    initial: str = "D_Rank"  # the ranking that chooses them
    snippets: int = 200  # how many are read


METHODS = {
    "best": Method("best", tagged=True, pieces=4, shortlist=3, snippets=2000),
    "paper": Method("paper", tagged=False, pieces=1),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise InputError(f"there is no method {name!r}; choose from {', '.join(METHODS)}")
    return METHODS[name]
