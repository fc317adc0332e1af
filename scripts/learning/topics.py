"""Learns word vectors by factoring the positive pointwise mutual information of words that share a page's passage."""

from collections import Counter
from itertools import islice

import numpy as np
import rjieba
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.utils.extmath import randomized_svd

from learning.material import Material
from oovtrans.corpus import read_pages
from oovtrans.lexicon import topics
from oovtrans.text import has_han, level

WORDS, CONTEXTS, DIMENSIONS = 30_000, 5_000, 64
PASSAGE = 250


def learn(material: Material) -> None:
    texts = [level(page.title + " " + page.text[:PASSAGE]) for page in read_pages(material.corpus)]
    texts += [level(page.text[at : at + PASSAGE]) for page in read_pages(material.corpus) for at in (500, 1500, 3000)]
    texts += [level(chinese) for _, chinese in islice(material.sentences(), 0, None, 2)]
    passages = [{word for word in rjieba.cut(text) if len(word) > 1 and not word.isascii()} for text in texts if text]
    counts = Counter(word for passage in passages for word in passage)
    words = [word for word, _ in counts.most_common(WORDS) if has_han(word)]
    holds = CountVectorizer(analyzer=list, vocabulary=words, dtype=np.float32).transform(passages)

    together = (holds.T @ holds[:, :CONTEXTS]).tocoo()
    rows, columns = np.ravel(together.sum(axis=1)), np.ravel(together.sum(axis=0))
    expected = rows[together.row] * columns[together.col] / rows.sum()
    together.data = np.log((together.data + 0.5) / (expected + 0.5)).clip(0).astype(np.float32)
    left, sizes, _ = randomized_svd(together.tocsr(), DIMENSIONS + 1, n_iter=4, random_state=0)
    vectors = (left * np.sqrt(sizes))[:, 1:]  # the first direction is only frequency
    vectors *= (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9) ** -0.5
    vectors *= np.log(len(passages) / np.array([counts[word] for word in words])).clip(0, 7)[:, None]
    np.savez_compressed(
        topics.FILE, words=" ".join(words), vectors=(vectors * 40 / np.abs(vectors).max()).round().astype(np.int8)
    )
