"""The Python interface: terms in, answers out."""

from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Self, get_args

from oovtrans.answers.choice import Chooser
from oovtrans.errors import InputError
from oovtrans.files import Source
from oovtrans.flow import Flow, joined
from oovtrans.lexicon.entries import Glossary
from oovtrans.lexicon.words import hint_words
from oovtrans.parallel import batches, map_batches
from oovtrans.ranking.model import choose_model
from oovtrans.records import Answer, Results, Target
from oovtrans.settings import Settings
from oovtrans.sources import local, web
from oovtrans.sources.frozen import Frozen

if TYPE_CHECKING:
    from types import TracebackType

SOURCES = *local.NAMES, *web.NAMES
DEFAULT_SOURCES = "index", "bundled", "wikipedia", "wikidata"
BATCH = 25

Term = str | tuple[str, str]  # with its context


class Translator:
    """Finds translations, with evidence.

    The arguments are the options of `oovtrans translate`; those left out come from the environment and the config
    file. With `private`, no online source is used unless `sources` names it. Without `findings`, the bundled ones are
    left out. With `jobs` above 1, long lists go to other processes, so the calling script needs the usual
    `if __name__ == "__main__":` guard.
    """

    def __init__(
        self,
        *,
        sources: Sequence[str] | None = None,
        index: Source | None = None,
        snippets: Source | None = None,
        offline: bool = False,
        private: bool = False,
        findings: bool = True,
        refresh: bool = False,
        model: Source | None = None,
        method: str | None = None,
        to: Target | None = None,
        top: int = 5,
        min_confidence: float = 0.0,
        glossary: Source | Glossary | None = None,
        explain: bool = False,
        jobs: int = 1,
    ) -> None:
        if to is not None and to not in get_args(Target):
            raise InputError(f"cannot translate to {to!r}; choose from {', '.join(get_args(Target))}")
        if top < 1 or jobs < 1:
            raise InputError("top and jobs must be 1 or more")
        if snippets and (sources or index):
            raise InputError("--snippets replaces the sources; leave out --source and --index")
        settings = Settings.load()
        settings = replace(settings, offline=offline or settings.offline, refresh=refresh)
        names = [] if snippets else list(sources or settings.sources or DEFAULT_SOURCES)
        if unknown := [name for name in names if name not in SOURCES]:
            raise InputError(f"there is no source {unknown[0]!r}; choose from {', '.join(SOURCES)}")
        online = [name for name in names if name in web.NAMES and (sources or not private)]

        folder = Path(index or settings.index)
        indexed = bool(index) or ("index" in names and (bool(sources) or folder.exists()))
        if glossary is not None and not isinstance(glossary, Glossary):
            glossary = Glossary.load(glossary)
        chooser = Chooser(choose_model(model, method), to, top, min_confidence, glossary, explain)
        self.flow = Flow(chooser, local.Local(folder if indexed else None, findings and "bundled" in names))
        self.jobs = jobs
        self.online_sources = [] if settings.offline else online
        self._frozen = Frozen(snippets) if snippets else None
        services = web.Web(online, settings)
        self._web = services if online and services.may_answer else None

    @property
    def problems(self) -> dict[str, str]:
        """For each source that has failed so far, the cause and the remedy."""
        return self._web.problems if self._web else {}

    def translate(self, term: str, context: str = "") -> Answer:
        return next(self.translate_many([(term, context)]))

    def translate_many(self, terms: Iterable[Term]) -> Iterator[Answer]:
        """An answer for each term, in order, as soon as it is known."""
        if self._web:
            return (answer for _, answer in self._look_up(terms))
        return (answer for batch in map_batches(self.flow.translate, self._start(terms), self.jobs) for answer in batch)

    def fetch(self, terms: Iterable[Term]) -> Iterator[Results]:
        """What `translate_many` would base its answers on."""
        if self._web:
            return (results for results, _ in self._look_up(terms))
        return (self.flow.gather(results) for batch in self._start(terms) for results in batch)

    def close(self) -> None:
        if self._web:
            self._web.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: "TracebackType | None") -> None:
        self.close()

    def _start(self, terms: Iterable[Term]) -> Iterator[list[Results]]:
        if isinstance(terms, str):
            raise InputError("give a list of terms, or call translate() for one")
        for batch in batches(terms, BATCH, live=not isinstance(terms, Sized)):
            pairs = [(term, "") if isinstance(term, str) else term for term in batch]
            yield [
                self._frozen.search(*pair) if self._frozen else Results(pair[0], [], context=pair[1]) for pair in pairs
            ]

    def _look_up(self, terms: Iterable[Term]) -> Iterator[tuple[Results, Answer]]:
        for batch in map_batches(self.flow.with_evidence, self._start(terms), self.jobs):
            self._ask(batch, [at for at, (_, answer) in enumerate(batch) if self.flow.is_open(answer)])
            again = [
                at
                for at, (_, answer) in enumerate(batch)
                if self.flow.is_open(answer) and answer.status in ("guessed", "none")
            ]
            self._ask(batch, again, hinted=True)
            yield from batch

    def _ask(self, batch: list[tuple[Results, Answer]], places: list[int], hinted: bool = False) -> None:
        """Search the web for some terms of a batch, and answer again those that it adds something to."""
        if not (self._web and places):
            return
        terms = [batch[at][0].term.strip() for at in places]
        hints = {term: hint_words(term) for term in terms} if hinted else None
        for at, found in zip(places, self._web.search(terms, hints), strict=True):
            if found.snippets or found.entries or found.failed_sources:
                results = joined(batch[at][0], found)
                batch[at] = results, self.flow.answer([results])[0]
