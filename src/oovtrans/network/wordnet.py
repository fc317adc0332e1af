"""WordNet's database files, for the three things that the paper takes from them: distance, synonymy and polysemy."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from oovtrans.errors import InputError
from oovtrans.files import read_lines
from oovtrans.network.terms import term_of

_PARTS = "noun", "verb", "adj", "adv"
_UPWARD = "@", "@i"
_MAIN_SENSES = 3  # of a word in each part of speech; rarer senses would make everything close to everything


class WordNet:
    def __init__(self, folder: Path) -> None:
        self._parents: dict[str, list[str]] = {}
        self._synsets: dict[str, set[str]] = defaultdict(set)
        self._heights: dict[str, dict[str, int]] = {}
        try:
            for part in _PARTS:
                for fields in _records(folder / f"data.{part}"):
                    upward = (fields[at + 1] for at, field in enumerate(fields) if field in _UPWARD)
                    self._parents[part + fields[0]] = [part + offset for offset in upward]
                for fields in _records(folder / f"index.{part}"):
                    offsets = fields[-int(fields[2]) :][:_MAIN_SENSES]
                    self._synsets[term_of(fields[0].replace("_", " "))].update(part + offset for offset in offsets)
            self._climb(set().union(*self._synsets.values()))  # fails if a file was cut short
            self.depth = 1 + max(max(self._climb({synset}).values()) for synset in self._parents)
        except (OSError, IndexError, KeyError, ValueError) as error:
            remedy = "Give the folder with data.noun and index.noun, such as /usr/share/wordnet from wordnet-base."
            raise InputError.at(folder, f"does not hold WordNet's database. {remedy}") from error

    def synsets(self, term: str) -> set[str]:
        return self._synsets.get(term, set())

    def distance(self, first: str, second: str) -> int:
        """L of eq. 1: the nodes on the shortest path through a common ancestor, 1 for synonyms. 0 if there is none."""
        ours, theirs = self._ancestors(first), self._ancestors(second)
        return min((ours[synset] + theirs[synset] + 1 for synset in ours.keys() & theirs.keys()), default=0)

    def _ancestors(self, term: str) -> dict[str, int]:
        if term not in self._heights:
            self._heights[term] = self._climb(self.synsets(term))
        return self._heights[term]

    def _climb(self, synsets: set[str]) -> dict[str, int]:
        heights: dict[str, int] = {}
        height = 0
        while synsets:
            heights |= dict.fromkeys(synsets, height)
            synsets = {parent for synset in synsets for parent in self._parents[synset] if parent not in heights}
            height += 1
        return heights


def _records(path: Path) -> Iterator[list[str]]:
    """Each line's fields, without its gloss. The licence at the top of a file is indented."""
    return (line.partition(" | ")[0].split() for line in read_lines(path) if line[:1].strip())
