"""Learns the word table from term pairs and sentence pairs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

import marisa_trie
import numpy as np
import rjieba

from learning.material import Material
from oovtrans.lexicon import words
from oovtrans.lexicon.alignment import Links, align
from oovtrans.text import DOT, HAN, level

LONGEST_SENTENCE = 24
HAN_RUN = re.compile(f"[{HAN}]+")


def chinese_words(text: str) -> list[str]:
    return [word for run in HAN_RUN.findall(text) for word in rjieba.cut(run)]


def term_pairs(material: Material) -> Iterator[tuple[list[str], list[str]]]:
    for english, chinese in sorted({(pair.english.lower(), level(pair.chinese)) for pair in material.pairs}):
        left, parts = words.english_words(english), chinese.split(DOT)
        if len(left) == len(parts) and all(map(HAN_RUN.fullmatch, parts)):
            yield from (([word], [part]) for word, part in zip(left, parts, strict=True))
        else:
            yield left, chinese_words(chinese)


def sentence_pairs(material: Material) -> Iterator[tuple[list[str], list[str]]]:
    for english, chinese in material.sentences():
        left = words.english_words(english)
        if len(left) <= LONGEST_SENTENCE and len(right := chinese_words(level(chinese))) <= LONGEST_SENTENCE + 6:
            yield left, right


def kept(links: Links, keep: np.ndarray, order: np.ndarray, *columns: np.ndarray) -> Iterator[tuple]:
    """The links to keep, as words with their values in `columns`, highest `order` first."""
    rows = np.flatnonzero(keep)
    rows = rows[np.argsort(-order[rows], kind="stable")]
    for source, target, *values in zip(
        *(a[rows].tolist() for a in (links.source, links.target, *columns)), strict=True
    ):
        yield links.source_words[source], links.target_words[target], *values


def grade(strength: float) -> str:
    return words.GRADES[min(int(strength * 10), 9)]


def learn(material: Material) -> None:
    terms = list(term_pairs(material))
    links = align([*terms, *terms, *sentence_pairs(material)])
    count = links.agreed
    forward = count / (np.bincount(links.source, count)[links.source] + 1)
    backward = count / (np.bincount(links.target, count)[links.target] + 1)
    strength = (forward * backward) ** 0.25

    table: dict[str, list[str]] = defaultdict(list)
    firsts: dict[str, Counter[str]] = defaultdict(Counter)
    spelled = [(left, "".join(right)) for left, right in terms]
    for english, chinese, n, s in kept(links, (count > 0.5) & (strength > 0.1), count, count, strength):
        if english.isalpha() and len(table[english]) < 24:
            table[english].append(f"{chinese}{grade(s)} ")
            firsts[chinese][english[0]] += n
            if n > 2:
                spelled.append(([english], chinese))
    for chinese, letters in firsts.items():
        if (total := letters.total()) > 3:
            table[chinese] = [letter for letter, n in letters.most_common(6) if n > 0.03 * total]

    for side in 0, 1:  # words' beginnings, then the endings of long words; short ones compete as themselves
        links = align(([[*words.affixes(word), word][side] for word in left], right) for left, right in spelled)
        count = links.forward
        total = np.bincount(links.source, count)[links.source]
        chance = count / (total + 2)
        surprise = np.log(chance * count.sum() / (np.bincount(links.target, count)[links.target] + 50))
        keep = (count > (0.3, 2.5)[side]) & (chance > (0.003, 0.02)[side]) & (surprise > 1.5) & (total > 4)
        for affix, char, s in kept(links, keep, count, (surprise + np.log(chance) / 2) / 6):
            if "-" in affix and len(table[affix]) < 40 and s > 0:
                table[affix].append(char + grade(s))

    marisa_trie.BytesTrie((key, "".join(row).encode()) for key, row in table.items() if row).save(str(words.FILE))
