"""Learns the word table from term pairs and sentence pairs."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

import marisa_trie
import numpy as np
import rjieba

from learning.material import Material
from oovtrans.drafts import replacing
from oovtrans.lexicon import words
from oovtrans.lexicon.alignment import Links, align
from oovtrans.lexicon.sounds import likeness
from oovtrans.parallel import batches
from oovtrans.text import DOT, HAN, level

LONGEST_SENTENCE = 24
HAN_RUN = re.compile(f"[{HAN}]+")


def chinese_words(text: str) -> list[str]:
    return [word for run in HAN_RUN.findall(text) for word in rjieba.cut(run)]


def term_pairs(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[list[str], list[str]]]:
    for english, chinese in sorted({(english.lower(), level(chinese)) for english, chinese in pairs}):
        left, parts = words.english_words(english), chinese.split(DOT)
        if len(left) == len(parts) and all(map(HAN_RUN.fullmatch, parts)):
            yield from (([word], [part]) for word, part in zip(left, parts, strict=True))
        else:
            yield left, chinese_words(chinese)


def name_spellings(pairs: dict[tuple[str, str], float]) -> dict[str, Counter[str]]:
    """The weight of the names that write a word in each way by its sound. A lone part may be the surname."""
    met: Counter[tuple[str, str]] = Counter()
    for (english, chinese), weight in pairs.items():
        left, parts = words.english_words(english), chinese.split(DOT)
        if len(parts) in (1, len(left)):
            met.update(dict.fromkeys(zip(reversed(left), reversed(parts), strict=False), weight))
    plain = [(word, part) for word, part in met if word.isalpha() and len(part) < 12 and HAN_RUN.fullmatch(part)]
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for batch in batches(plain, 2000):
        for (word, part), like in zip(batch, likeness(batch), strict=True):
            if like > 0:
                found[word][part] = met[word, part]
    return found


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
    listed = [(pair.english, pair.chinese) for pair in material.pairs]
    mined = [(answer.term, answer.candidates[0].text) for answer in material.mined(0.8) if not answer.term.isupper()]
    known, found = list(term_pairs(listed)), list(term_pairs(mined))
    # A listed pair counts twice and a mined one once, so a link needs two mined pairs: none can vouch for itself.
    links = align([*known, *known, *found, *sentence_pairs(material)])
    count = links.agreed
    forward = count / (np.bincount(links.source, count)[links.source] + 1)
    backward = count / (np.bincount(links.target, count)[links.target] + 1)
    strength = (forward * backward) ** 0.25

    # The mainland's spellings weigh more, since it is the default region; the speller's style speaks for the others.
    weighed = [(p.english, p.chinese, p.first and level(p.chinese) == p.chinese) for p in material.pairs]
    weighed += [(a.term, c.text, "zh-CN" in c.regions) for a in material.mined(0.8) for c in a.candidates[:3]]
    weighed.sort(key=lambda pair: pair[2])
    names = name_spellings(
        {(english.lower(), level(chinese)): 1 if mainland else 0.25 for english, chinese, mainland in weighed}
    )
    table: dict[str, list[str]] = defaultdict(list)
    for word, spellings in names.items():
        table[f"={word}"] = [f"{part}{min(round(math.log2(n)) + 2, 9)} " for part, n in spellings.most_common(4)]
    firsts: dict[str, Counter[str]] = defaultdict(Counter)
    spelled = [(left, "".join(right)) for left, right in known + found]
    for english, chinese, n, s in kept(links, (count > 1.05) & (strength > 0.1), count, count, strength):
        by_sound = n < 2.1 and chinese in names.get(english, ())  # the transliteration model finds these unaided
        if english.isalpha() and len(table[english]) < 20 and not by_sound:
            table[english].append(f"{chinese}{grade(s)} ")
            firsts[chinese][english[0]] += n
            if n > 2.1:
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
        keep = (count > (1.05, 2.5)[side]) & (chance > (0.003, 0.02)[side]) & (surprise > 1.5) & (total > 4)
        for affix, char, s in kept(links, keep, count, (surprise + np.log(chance) / 2) / 6):
            if "-" in affix and len(table[affix]) < 32 and s > 0:
                table[affix].append(char + grade(s))

    trie = marisa_trie.BytesTrie((key, "".join(row).encode()) for key, row in table.items() if row)
    with replacing(words.FILE) as draft:
        trie.save(str(draft))
