"""Learns which characters, and pairs of them, mark a wording or a page as one region's."""

import json
from collections import Counter
from itertools import pairwise

from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from learning.material import Material
from oovtrans.corpus import read_pages
from oovtrans.files import read_lines
from oovtrans.lexicon import regions
from oovtrans.records import Snippet
from oovtrans.text import fold, has_han, host_of, term_key

MIXED = 0.03  # the share of a site's pages that read as Taiwan's, from which it speaks for no one region


def _of_pages(material: Material) -> dict[str, dict[str, float]]:
    """What tells the pages of Taiwan's sites from Simplified pages elsewhere, and which sites mix the two."""
    samples, labels, sites = [], [], []
    for page in read_pages(material.corpus):
        site = regions.region_of_site(page.url)
        if site == "zh-TW" or (site != "zh-HK" and not regions.is_traditional(page.text)):
            title, text = (
                regions.in_script(part, "zh-CN") for part in (page.title, page.text[len(page.text) // 3 :][:160])
            )
            pairs = {*map("".join, pairwise(regions.opening(Snippet(title=title, text=text))))}
            samples.append(["", *filter(has_han, pairs)])  # "" stands for the constant of the linear model
            labels.append(site == "zh-TW")
            sites.append(host_of(page.url))
    vectoriser = CountVectorizer(analyzer=list, min_df=30)
    fitted = LogisticRegression(C=0.05, fit_intercept=False, max_iter=100, class_weight="balanced")
    pages = vectoriser.fit_transform(samples)
    weights = fitted.fit(pages, labels).coef_[0].round(1).tolist()
    elsewhere = [
        (host, bool(flag)) for host, flag, label in zip(sites, fitted.predict(pages), labels, strict=True) if not label
    ]
    totals, flagged = Counter(host for host, _ in elsewhere), Counter(host for host, flag in elsewhere if flag)
    return {
        "Taiwan's pages": {gram: weights[at] for gram, at in vectoriser.vocabulary_.items() if abs(weights[at]) >= 0.2},
        "mixed sites": {
            host: round(n / totals[host], 3) for host, n in flagged.items() if n > max(30, MIXED * totals[host])
        },
    }


def learn(material: Material) -> None:
    (_, *names), *rows = (line.split("\t") for line in read_lines(material.folder / "regional-pairs.tsv.xz"))
    wordings = [dict(zip(names, row, strict=True)) for term, *row in rows if term_key(term) not in material.withheld]
    leanings = _of_pages(material)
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
