"""Learns which characters, and pairs of them, mark a wording as one region's."""

import json
from collections import Counter

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from learning.material import Material
from oovtrans.files import read_lines
from oovtrans.lexicon import regions
from oovtrans.text import fold, has_han, term_key


def learn(material: Material) -> None:
    (_, *names), *rows = (line.split("\t") for line in read_lines(material.folder / "regional-pairs.tsv.xz"))
    wordings = [dict(zip(names, row, strict=True)) for term, *row in rows if term_key(term) not in material.withheld]
    leanings = {}
    for region in names:
        differences = []
        for wording in wordings:
            for other in wording.values():
                if has_han(wording[region]) and has_han(other) and fold(other) != fold(wording[region]):
                    difference = Counter(regions.grams(wording[region]))
                    difference.subtract(regions.grams(other))
                    differences.append(difference)
        vectoriser, signs = DictVectorizer(), [(-1) ** at for at in range(len(differences))]
        pairs = vectoriser.fit_transform(differences).multiply([[sign] for sign in signs])
        weights = LogisticRegression(C=0.3, fit_intercept=False, max_iter=300).fit(pairs, signs).coef_[0]
        named = zip(vectoriser.feature_names_, weights.round(1).tolist(), strict=True)
        leanings[region] = {gram: weight for gram, weight in named if abs(weight) >= 0.4}
    regions.FILE.write_text(json.dumps(leanings, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")
