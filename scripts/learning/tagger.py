"""Trains the boundary tagger.

For each member, a teacher learns from the labelled terms and labels the corpus. The member learns its word embeddings
from that, then the rest from the labelled terms. Its teacher never sees the member's left-out fold either: a shared
teacher would pass that fold's answers on.
"""

import numpy as np

from learning.lessons import Lesson, labelled, unlabelled
from learning.material import Material
from oovtrans.drafts import replacing
from oovtrans.tagging import tagger

MEMBERS = 4
AGREEMENT = 3  # how much the term's other pages multiply the odds of a string that they vote for
SURE = 0.6


def vocabulary(lessons: list[Lesson], least: int) -> np.ndarray:
    """The hashes seen with `least` terms or more."""
    seen = np.concatenate([np.unique(tagger.salted(lesson.hashes)) for lesson in lessons])
    hashes, terms = np.unique(seen, return_counts=True)
    return np.append(np.uint32(0), hashes[terms >= least])


def taught_by(odds: np.ndarray, corpus: Lesson) -> Lesson:
    """The corpus with a teacher's labels. A window that it is unsure of gets no weight."""
    window, pair = corpus.windows, np.unique(corpus.pairs, return_inverse=True)[1]
    chances = odds / (1 + np.bincount(window, odds))[window]
    odds = odds * (1 + AGREEMENT * (np.bincount(pair, chances)[pair] - chances))
    right = odds / (1 + np.bincount(window, odds))[window] > SURE
    return corpus._replace(right=right, weights=corpus.weights * np.bincount(window, right).astype(np.float32))


def learn(material: Material) -> None:
    from learning.network import Network  # not at the top, where each worker process would import PyTorch

    taught, found = labelled(material), unlabelled(material)
    few, many = vocabulary([*taught.values()], least=4), vocabulary([*taught.values(), *found], least=35)
    corpus = Lesson.joined(found)
    del found
    members = []
    for fold in range(MEMBERS):
        lesson = Lesson.joined(one for term, one in taught.items() if tagger.term_hash(term) % MEMBERS != fold)
        teacher, member = Network(few, lesson, seed=fold), Network(many, lesson, seed=fold)
        teacher.fit(lesson, epochs=3)
        member.fit(taught_by(teacher.odds(corpus), corpus), epochs=2, batch=256, blind=0.5)
        member.words.requires_grad_(False)
        member.fit(lesson, epochs=3, rate=2e-3)
        members.append(member.arrays())
        print(f"tagger: member {fold + 1} of {MEMBERS}", flush=True)
    with replacing(tagger.FILE) as draft:
        np.savez(
            draft,
            taught=np.unique(np.array([*map(tagger.term_hash, taught)], np.uint32)),
            vocabulary=many,
            **{name: np.stack([member[name] for member in members]) for name in members[0]},
        )
