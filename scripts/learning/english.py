"""Learns the table of English usage that term spotting reads.

Frequencies come from wordfreq, a word's possible parts of speech from LemmInflect, its usual one and its case from
the English side of the sentence pairs, and the listed terms and names from the term pairs and the corpus.

    PYTHONPATH=scripts python -m learning.english DATA
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import marisa_trie
from lemminflect import getAllLemmas
from wordfreq import top_n_list, zipf_frequency

from learning.material import Material
from oovtrans.corpus import read_pages
from oovtrans.files import read_lines
from oovtrans.glossary.english import FILE, Usage, word_set
from oovtrans.text import DOT, HAN, level, term_key

WORDS = 120_000
TOKEN = re.compile(r"[A-Za-z]+(?:'[a-z]+)?|\S")
BEFORE_NOUN = word_set("a an the its their his my your our of in for with by on every each any no")
BEFORE_VERB = word_set("to i we you they he she it who which can will would could should may must not be been")
AFTER_NOUN = word_set("of is are was were has . ,")
AFTER_VERB = word_set("the a an it them him me us you its their his my your our by")
GLOSS = re.compile(f"[{HAN}][”」]?[（(]([A-Za-z]{{2,}}(?:[ -][A-Za-z]{{2,}}){{0,4}})[，,）)]")
FUNCTION = word_set(
    """a about above across after again against all along also although am among an and another any are around as at
    be because been before behind being below between beyond both but by can could despite did do does down during
    each either even ever every few first for former from further had has have having he her here him his how however
    i if in inside into is it its just last later latter least less let like many may me might more most much must my
    near neither next no nor not now of off on once one ones only onto or other others our out outside over own per
    same second several shall she should since so some such than that the their them then there these they third this
    those though through throughout thus to today tomorrow too toward towards two three four five six seven eight nine
    ten under unless unlike until up upon us various versus very via was we well were what when where whereas whether
    which while who whom whose why will with within without would yes yesterday yet you your oh ok okay hello hey etc
    anyone anybody anything everyone everybody everything someone somebody something nobody nothing none himself herself
    itself myself yourself ourselves themselves whatever whoever whenever wherever"""
)
NATIONALITY = re.compile(r".{3,}(an|ese|ish|ic|ist|ern|i)|french|dutch|greek|swiss|thai|czech|welsh|arab|soviet|latin")


def count_uses(material: Material) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for english, _ in material.sentences():
        tokens = [".", *TOKEN.findall(english), "."]
        is_heading = sum(token.istitle() for token in tokens) > len(tokens) / 3
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
            uses = counts[token.lower()]
            uses["noun"] += (before in BEFORE_NOUN) + (after in AFTER_NOUN) / 2
            uses["verb"] += (before.lower() in BEFORE_VERB) + (after in AFTER_VERB)
            uses["ending"] += before in BEFORE_NOUN and after in AFTER_NOUN
            uses["modifying"] += after.isalpha() and after.islower() and after not in FUNCTION
            uses["all"] += 1
            if before.isalpha() and not is_heading:
                uses["inside"] += 1
                uses["capitals"] += token[0].isupper()
    return counts


def kind_of(word: str, uses: Counter[str], capitals: float) -> str:
    parts = getAllLemmas(word)
    if word in FUNCTION or set(parts) == {"ADV"}:
        return "other"
    if capitals > 0.7 and NATIONALITY.fullmatch(word) and uses["modifying"] > 0.4 * uses["all"] > 2:
        return "nationality"
    if not parts:
        return ""
    if "VERB" in parts and word.endswith(("ed", "ing")) and parts["VERB"] != (word,):
        return "noun" if word.endswith("ing") and uses["ending"] > 0.06 * uses["all"] > 0 else "participle"
    if "VERB" in parts and (set(parts) == {"VERB"} or uses["verb"] > 1.2 * uses["noun"]):
        return "verb"
    if "ADJ" in parts and ("NOUN" not in parts or uses["ending"] < 0.06 * uses["all"]):
        return "adjective"
    return "noun"


def listed(material: Material) -> dict[str, set[str]]:
    """Every pair counts here, withheld or not: the table holds no translations."""
    lists: dict[str, set[str]] = defaultdict(set)
    given: Counter[str] = Counter()
    for line in list(read_lines(material.folder / "pairs.tsv.xz"))[1:]:
        english, chinese, _, source = line.split("\t")
        words = re.sub(r" \(.*", "", english).split()
        if not re.fullmatch(r"[a-z' ]+", key := term_key(" ".join(words))) or len(words) > 6:
            continue
        if source == "naer":
            lists[key].add("t")
        elif source == "wikipedia" and level(chinese).count(DOT) >= len(words) - 1 > 0 and words[-1].istitle():
            given[term_key(words[0])] += 1
        elif source in ("wikipedia", "wikipedia-regions") and all(word.islower() for word in words[1:]):
            lists[key].add("c")
        elif source == "cow" and len(words) > 1 and english.islower():
            lists[key].add("w")
        elif words[-1].istitle() and any(word.islower() for word in words):
            lists[key].add("n")  # only a name with a small word in it is hard to see whole
    for name, count in given.items():
        if count > 1:
            lists[name].add("g")
    return lists


def glossed(material: Material) -> Iterator[str]:
    """Terms that Chinese writers give in English, in brackets, more often than their frequency would explain."""
    pages: Counter[str] = Counter()
    lower = set()
    for page in read_pages(material.corpus):
        glosses = GLOSS.findall(page.text)
        pages.update({term_key(gloss) for gloss in glosses})
        lower.update(term_key(gloss) for gloss in glosses if gloss[1:].islower())
    for key in lower:
        if pages[key] >= (2 if " " in key else max(2, 10 ** (zipf_frequency(key, "en") - 3.1))):
            yield key


def learn(material: Material) -> None:
    counts, lists = count_uses(material), listed(material)
    for key in glossed(material):
        lists[key].add("t")
    table = {key: Usage(lists="".join(sorted(marks))) for key, marks in lists.items() if " " in key or marks != {"c"}}
    for word in filter(re.compile("[a-z]+").fullmatch, top_n_list("en", WORDS)):
        uses = counts[word]
        capitals = uses["capitals"] / uses["inside"] if uses["inside"] else float(not getAllLemmas(word)) / 2
        marks = "".join(sorted(lists.get(word, ())))
        table[word] = Usage(kind_of(word, uses, capitals), zipf_frequency(word, "en"), capitals, marks)
    marisa_trie.BytesTrie((key, usage.packed()) for key, usage in table.items()).save(str(FILE))


if __name__ == "__main__":
    learn(Material(Path(sys.argv[1]), Path()))
