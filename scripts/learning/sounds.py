"""Learns the transliteration table by EM over every way to cut a name into one letter group for each character."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count, islice

import numpy as np
from pypinyin import Style, lazy_pinyin, pinyin

from learning.material import Material, Pair
from oovtrans.lexicon import sounds, speller
from oovtrans.lexicon.sounds import LONGEST_GROUP, LONGEST_WORD, STEPS, spelling
from oovtrans.text import DOT, level

CHARACTERS = [chr(code) for code in range(0x3400, 0xA000)]
SYLLABLE = {char: lazy_pinyin(char, errors=lambda _: "?")[0] for char in CHARACTERS}
FLOOR = -8.0
CLASSIFIERS = "镇县市乡区岛语村州省河湖族属科目人号"  # these end a name without standing for its letters


def name_parts(pairs: Iterable[Pair]) -> dict[tuple[str, str], list[Pair]]:
    """Each (word, characters) that may be a transliteration, with the pairs that it comes from."""
    found = defaultdict(list)
    for pair in pairs:
        left, right = re.split("[ -]", level(pair.english).replace("'", "")), re.split(f"[{DOT}-]", level(pair.chinese))
        if len(left) == len(right) and (pair.english[:1].isupper() or pair.source == "wikidata-names"):
            for word, chars in zip(map(spelling, left), right, strict=True):
                fits = len(chars) <= len(word) <= min(LONGEST_GROUP * len(chars), LONGEST_WORD + 4)
                if (
                    fits
                    and re.fullmatch("[a-z]{2,}", word)
                    and all(char in SYLLABLE for char in chars)
                    and chars[-1] not in CLASSIFIERS
                ):
                    found[word, chars].append(pair)
    return found


def style_of(pair: Pair) -> int:
    if not pair.first or level(pair.chinese) != pair.chinese:
        return speller.OVERSEAS
    return speller.PLACES if pair.source in ("wikipedia", "geonames") and DOT not in pair.chinese else speller.PEOPLE


class Lattices:
    """All cuts of all names, in dense blocks of names that have as many letters and as many characters."""

    def __init__(self, names: list[tuple[str, str]]) -> None:
        self.groups: dict[str, int] = defaultdict(count().__next__)
        self.syllables: dict[str, int] = defaultdict(count().__next__)
        by_shape = defaultdict(list)
        for word, chars in names:
            by_shape[len(word), len(chars)].append((word, chars))
        self.blocks = []
        for (n, _), block in by_shape.items():
            cuts = [(at, size) for at in range(n) for size in range(1, min(LONGEST_GROUP, n - at) + 1)]
            groups = np.array([[self.groups[word[at : at + size]] for at, size in cuts] for word, _ in block])
            syllables = np.array([[self.syllables[SYLLABLE[char]] for char in chars] for _, chars in block])
            self.blocks.append((block, cuts, groups.T[:, None, :] * 512 + syllables.T[None]))
        cells, inverse = np.unique(np.concatenate([keys.ravel() for *_, keys in self.blocks]), return_inverse=True)
        self.group_of, self.syllable_of = np.divmod(cells, 512)
        parts = np.split(inverse, np.cumsum([keys.size for *_, keys in self.blocks])[:-1])
        self.blocks = [
            (b, cuts, part.reshape(keys.shape)) for (b, cuts, keys), part in zip(self.blocks, parts, strict=True)
        ]
        self.inverse = inverse

    def expect(self, ratio: np.ndarray, rival: float) -> tuple[np.ndarray, dict[tuple[str, str], list[str]]]:
        """Forward-backward. `rival` is the likelihood ratio per letter of "this pair is no transliteration"."""
        shares, best = [], {}
        for block, cuts, cells in self.blocks:
            n, m, weights = len(block[0][0]), len(block[0][1]), ratio[cells]
            before, after = np.zeros((2, n + 1, m + 1, len(block)))
            before[0, 0] = after[n, m] = 1
            for (at, size), weight in zip(cuts, weights, strict=True):
                before[at + size, 1:] += before[at, :-1] * weight
            for (at, size), weight in zip(cuts[::-1], weights[::-1], strict=True):
                after[at, :-1] += after[at + size, 1:] * weight
            starts, sizes = np.array(cuts).T
            share = before[starts, :-1] * weights * after[starts + sizes, 1:] / (before[n, m] + rival**n)
            shares.append(share.ravel())
            chosen = share.argmax(axis=0).T
            weakest = np.take_along_axis(weights, chosen.T[None], axis=0).min(axis=(0, 1))
            for row in np.flatnonzero((before[n, m] > rival**n) & (weakest > 0.15)):
                groups = [block[row][0][cuts[cut][0] :][: cuts[cut][1]] for cut in chosen[row]]
                if "".join(groups) == block[row][0]:
                    best[block[row]] = groups
        return np.bincount(self.inverse, np.concatenate(shares)), best


def cut_names(names: list[tuple[str, str]], background: dict[str, float]) -> dict[tuple[str, str], list[str]]:
    """The letter groups of each pair that is a transliteration."""
    lattices = Lattices(names)
    chance = np.array([np.prod([background[letter] for letter in group]) for group in lattices.groups])
    ratio, syllable = np.ones(len(lattices.group_of)), lattices.syllable_of
    for rival in 0.1, 0.1, 0.5, 1, 1.5, 1.5, 1.5, 1.3:
        counts, best = lattices.expect(ratio, rival)
        # The discount stops a pair from vouching for itself with a group that hardly any other name has.
        counts = np.maximum(counts - 2.5 * (rival >= 1), 0) + 1e-3 * chance[lattices.group_of]
        ratio = counts / (np.bincount(syllable, counts)[syllable] + 20) / chance[lattices.group_of]
    return best


def romanised() -> Counter[tuple[str, str]]:
    """Each syllable as pinyin and Wade-Giles spell it, for Chinese people's own names."""
    found: Counter[tuple[str, str]] = Counter()
    for syllable, char in {syllable: char for char, syllable in reversed(SYLLABLE.items())}.items():
        for style in Style.NORMAL, Style.WADEGILES:
            letters = re.sub("[^a-z]", "", level(pinyin(char, style=style)[0][0])).replace("v", "u")
            found[letters, syllable] += 1
    return found


def learn(material: Material) -> None:
    parts = name_parts(material.pairs)
    letters = Counter("".join(word for word, _ in parts))
    background = {letter: n / letters.total() for letter, n in letters.items()}
    cuts = cut_names(list(parts), background)
    aligned = [(groups, chars, sorted({*map(style_of, parts[word, chars])})) for (word, chars), groups in cuts.items()]
    # Each name's letter groups, characters and styles, for the speller.
    (material.work / "names.json").write_text(json.dumps(aligned), encoding="utf-8")

    units = Counter(unit for groups, chars, _ in aligned for unit in zip(groups, chars, strict=True))
    group_counts, char_counts = Counter(g for g, _ in units.elements()), Counter(c for _, c in units.elements())
    spelled = romanised()
    groups = ["", *sorted(({g for g, n in group_counts.items() if n >= 6} | {g for g, _ in spelled}) - {""})]
    common = sorted(char for char, n in char_counts.items() if n >= 12)
    syllables = sorted(set(SYLLABLE.values()))
    row, place = {g: i for i, g in enumerate(groups)}, {s: i for i, s in enumerate(syllables)}
    own = {char: i for i, char in enumerate(common)}

    by_syllable, by_char, by_rule = (np.zeros((len(groups), len(side))) for side in (syllables, common, syllables))
    for (group, char), n in units.items():
        by_syllable[row.get(group, 0), place[SYLLABLE[char]]] += n
        if char in own:
            by_char[row.get(group, 0), own[char]] += n
    for (group, syllable), n in spelled.items():
        by_rule[row[group], place[syllable]] += n / 2
    # A character backs off to its syllable, and a syllable to those that begin alike. That is what lets the table
    # read Taiwanese and Hong Kong spellings, which choose other characters for much the same sounds.
    onsets = [syllable[0].translate(str.maketrans("pqtkxrz", "bjdgslj")) for syllable in syllables]
    alike = np.equal.outer(onsets, onsets) * (1 + 8 * np.equal.outer(*[[s[1:2] for s in syllables]] * 2))
    near = (by_syllable / (by_syllable.sum(0) + 30)) @ alike + 1e-9
    near /= near.sum(0)
    by_syllable = 0.8 * (by_syllable + 10 * near) / (by_syllable.sum(0) + 10) + 0.08 * near + 0.12 * by_rule
    backoff = by_syllable[:, [place[SYLLABLE[char]] for char in common]]
    by_char = 0.7 * (by_char + 10 * backoff) / (by_char.sum(0) + 10) + 0.3 * backoff

    text = Counter(level("".join(chinese for _, chinese in islice(material.sentences(), 0, None, 5))))
    in_text = np.array([text[char] + 20 for char in common]) / text.total()
    in_names = np.array([char_counts[char] for char in common]) / char_counts.total()
    nameness = np.concatenate([[-4], np.full(len(syllables), -2.5), np.log(in_names / in_text).clip(-3, 3)])
    chance = np.array([np.prod([background[letter] for letter in group]) for group in groups])
    table = np.log(np.hstack([np.ones((len(groups), 1)), by_syllable, by_char]) / chance[:, None]) + nameness / 2
    table = np.where(table < FLOOR / 2, FLOOR, table)
    table[0] = table[:, 0] = 2 * FLOOR

    columns = np.zeros(0xA001, np.int16)
    for char, syllable in SYLLABLE.items():
        columns[ord(char)] = 1 + (len(syllables) + own[char] if char in own else place[syllable])
    np.savez_compressed(
        sounds.FILE,
        groups=groups,
        table=(table * STEPS).round().clip(-128, 127).astype(np.int8),
        columns=columns,
        nameness=nameness.astype(np.float32),
        syllables=["", *syllables, *(SYLLABLE[char] for char in common)],
    )
