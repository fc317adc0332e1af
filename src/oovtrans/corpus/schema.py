"""The fields of the index, and how pages are written into them."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b

import msgspec
import tantivy

from oovtrans.corpus.pages import Page
from oovtrans.corpus.passages import Passage, split_page, words_of
from oovtrans.parallel import batches

# A passage's place is the hash of its page followed by its number in the page. Sorting by place keeps a page's
# passages together, and puts pages in an order that does not depend on when they were added.
PART_BITS = 22
_SLOTS = 1 << 25


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_text_field("words", tokenizer_name="whitespace")
    builder.add_text_field("file", tokenizer_name="raw", index_option="basic")
    builder.add_unsigned_field("page", indexed=True)
    builder.add_unsigned_field("place", fast=True)
    builder.add_boolean_field("first", indexed=True)
    builder.add_bytes_field("passage", stored=True)
    return builder.build()


SCHEMA = _schema()


def _passages(pages: Iterable[tuple[str, Page]]) -> Iterator[tuple[str, int, int, Passage]]:
    for file, page in pages:
        key = int.from_bytes(blake2b(f"{page.id}\n{page.url or file}".encode(), digest_size=8).digest()) >> 1
        for number, passage in enumerate(split_page(page)):
            yield file, key, number, passage


def write_pages(writer: tantivy.IndexWriter, before: tantivy.Searcher, pages: Iterable[tuple[str, Page]]) -> int:
    """Add each file's page in place of any that has its id and address, and count them."""
    count, seen, is_new = 0, bytearray(_SLOTS), not before.num_docs
    for batch in batches(_passages(pages), 50):
        for (file, key, number, passage), text in zip(batch, words_of([p.body for *_, p in batch]), strict=True):
            if number == 0:
                # Deleting is costly, so it is left out where there can be nothing to delete.
                if seen[key % _SLOTS] or (not is_new and before.doc_freq("page", key)):
                    # By query, since delete_documents_by_term would take the key for a signed number.
                    writer.delete_documents_by_query(tantivy.Query.term_query(SCHEMA, "page", key))
                count, seen[key % _SLOTS] = count + 1, True
            document = tantivy.Document()
            document.add_text("words", text)
            document.add_text("file", file)
            document.add_unsigned("page", key)
            document.add_unsigned("place", (key >> PART_BITS << PART_BITS) + number)
            document.add_boolean("first", number == 0)
            document.add_bytes("passage", msgspec.msgpack.encode(passage))
            writer.add_document(document)
    return count
