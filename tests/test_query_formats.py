"""The limit that search engines put on the size of a query."""

import re

import pytest

from oovtrans.errors import InputError
from oovtrans.retrieval import formats
from oovtrans.retrieval.query import Clause, Query, Translation


def query(words):
    translations = [Translation(f"choice{place}", 1 - place / 10, "network", "") for place in range(8)]
    return Query("", "en", [Clause("", "phrase", 1, [], [Clause("", "word", 1, translations)] * words)])


@pytest.mark.parametrize("write", [formats.lucene, formats.opensearch])
@pytest.mark.parametrize(("words", "each"), [(0, 0), (125, 8), (126, 7), (300, 3), (1000, 1)])
def test_a_long_query_keeps_the_first_translations_of_every_word(write, words, each):
    assert re.findall(r"choice(\d)", write(query(words))) == [str(place) for place in range(each)] * words


@pytest.mark.parametrize("write", [formats.lucene, formats.opensearch])
def test_more_words_than_clauses_are_refused(write):
    with pytest.raises(InputError, match="Shorten it"):
        write(query(1001))
