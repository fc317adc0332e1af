"""The records that pass between the stages of the flow, and out of it as JSON Lines."""

from typing import Literal

from msgspec import Struct

Region = Literal["zh-CN", "zh-TW", "zh-HK"]
Target = Literal["zh-CN", "zh-TW", "zh-HK", "en"]
CandidateStatus = Literal["approved", "attested", "dictionary", "guessed"]
Status = Literal["approved", "attested", "dictionary", "guessed", "none", "failed"]


class Snippet(Struct, frozen=True, kw_only=True, gc=False):
    """What one page says around a term."""

    url: str = ""
    title: str = ""
    text: str


class Entry(Struct, frozen=True, omit_defaults=True):
    """A rendering that a reference work gives for exactly this term: a label, an alias, a language link."""

    text: str
    source: str
    url: str = ""
    region: Region | None = None
    sense: str = ""  # a short description that tells this sense of the term from its others
    rank: int = 0  # 0 for the sense that the source takes as the main one, then 1, 2…
    alias: bool = False  # another name for the sense, not its main one
    # A bundled finding was mined, and so comes with figures of its own.
    confidence: float | None = None
    pages: int = 0
    regions: dict[str, int] | None = None
    cues: str = ""  # words typical of its surroundings, for choosing by context


class Results(Struct, omit_defaults=True):
    """All that the sources gave for one term."""

    term: str
    snippets: list[Snippet]
    entries: list[Entry] = []
    failed_sources: list[str] = []
    context: str = ""


class Sighting(Struct, array_like=True):
    """A place where the tagger takes a string for the term's rendering. Positions are those of `Pages`."""

    chance: float
    start: int
    end: int
    mention: tuple[int, int]
    glossed: bool  # a bracket joins the two, and the term is not part of a longer name


class Proposal(Struct, omit_defaults=True):
    """A candidate before it is ranked."""

    text: str
    spellings: list[str]  # levelled; they fold to one key
    sightings: list[Sighting] = []  # likeliest first
    features: dict[str, float] = {}


class Extracted(Results, kw_only=True):
    """Results with the candidates that a method found in them."""

    method: str
    candidates: list[Proposal]


class Evidence(Struct, frozen=True):
    """Where a rendering is used. A quote is verbatim, and holds both the term and the rendering."""

    url: str
    title: str
    quote: str | None


class Candidate(Struct, omit_defaults=True):
    """One rendering. `confidence` is the calibrated chance that it is right."""

    text: str
    status: CandidateStatus
    confidence: float
    pages: int
    regions: dict[str, int]
    evidence: list[Evidence]
    sense: int | None = None  # from 1, where the term's renderings have several senses
    features: dict[str, float] | None = None


class Answer(Struct):
    """The renderings of one term, best first."""

    term: str
    status: Status
    failed_sources: list[str]
    candidates: list[Candidate]
