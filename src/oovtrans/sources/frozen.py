"""Search results that were saved earlier, by `oovtrans fetch` or by anything else that writes the same lines."""

from oovtrans.files import Source, read_records
from oovtrans.records import Results
from oovtrans.text import term_key


class Frozen:
    def __init__(self, path: Source) -> None:
        self._exact = {results.term: results for results in read_records(path, Results)}
        self._loose = {term_key(term): results for term, results in self._exact.items()}

    def search(self, term: str, context: str) -> Results:
        saved = self._exact.get(term) or self._loose.get(term_key(term)) or Results(term, [])
        return Results(term, saved.snippets, saved.entries, saved.failed_sources, context or saved.context)
