"""Documents as one stream of stems and Han characters, with the tables that ranking looks things up in.

A term of any length is found by its positions, so a translation matches however the segmenter cut the document.
"""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, count

import msgspec
import numpy as np
from numpy.typing import NDArray

from oovtrans.corpus import Page
from oovtrans.network.sparse import Table, bounds_of, grouped, ranks, spans
from oovtrans.network.terms import BREAK, is_chinese, root, segmenter, written
from oovtrans.retrieval.cache import Arrays, as_array
from oovtrans.retrieval.names import chinese_names, english_names
from oovtrans.text import HAN, level

KEY_WORDS = 40  # of a document, by which it is compared with others
_HAN_RUN = re.compile(f"([{HAN}]+)")
_OPENING, _GAP = "\n", " "  # chunks that stand before each document, and after each run of Han characters
_BLOCK = 2000  # documents worked on at a time, to bound the memory

Ids = NDArray[np.int32]


def arrays_of(pages: Iterable[Page]) -> Arrays:
    """Text is first cut into chunks, which is quick; then each distinct chunk is looked at once."""
    chunk_ids = _numbering(_OPENING)
    found, records, ids = array("i"), [], []
    for page in pages:
        text = page.text if page.text.startswith(page.title) else f"{page.title}\n{page.text}"
        found.extend(map(chunk_ids.__getitem__, _chunks(text)))
        records.append(msgspec.json.encode(page))
        ids.append(page.id)
    arrays: Arrays = {"ids": as_array(ids), "pages": np.frombuffer(b"".join(records), np.uint8)}
    arrays["offsets"] = bounds_of([*map(len, records)])
    del records

    chunks, word_ids, piece_ids, capitalised = np.frombuffer(found, np.int32), _numbering(BREAK), _numbering(BREAK), []
    words_of, distinct = [[0]], list(chunk_ids)
    for chunk in distinct[1:]:
        if is_chinese(chunk):
            words_of.append([word_ids[chunk]])
        else:
            tokens = list(written(chunk))
            words_of.append([word_ids[root(term)] for term, _, _ in tokens])
            capitalised += [chunk[start:end] for _, start, end in tokens if chunk[start].isupper()]
    arrays |= {"english names": english_names(capitalised), "chinese names": chinese_names(chunks, distinct)}
    pieces_of = [[piece_ids[piece] for piece in (word if is_chinese(word) else [word])] for word in word_ids]

    words, _ = _spelled_out(np.append(chunks, np.int32(0)), words_of)
    del chunks, found
    openings = np.flatnonzero(words == 0)
    arrays |= {"lengths": np.diff(openings), **_key_words(words, openings, len(word_ids))}
    stream, places = _spelled_out(words, pieces_of)
    opens = np.zeros(len(stream), np.int8)
    opens[places] = 1
    arrays |= {"pieces": as_array(list(piece_ids)), "stream": stream, "opens": opens, "bounds": places[openings]}
    del words, places
    arrays["postings"], arrays["firsts"] = grouped(stream, len(piece_ids))
    return arrays


def _numbering(first: str) -> dict[str, int]:
    return defaultdict(count(1).__next__, {first: 0})


def _chunks(text: str) -> list[str]:
    """The Chinese words, levelled, and whatever else stands between spaces, as it was written."""
    chunks, at = [_OPENING], 0
    parts = [text] if text.isascii() else _HAN_RUN.split(level(text))
    for other, run in zip(parts[::2], parts[1::2], strict=False):
        chunks += text[at : at + len(other)].split()
        chunks += segmenter()(run)
        chunks.append(_GAP)
        at += len(other) + len(run)
    return chunks + text[at:].split()


def _spelled_out(items: Ids, spellings: list[list[int]]) -> tuple[Ids, Ids]:
    """The items with each replaced by its spelling, and where each of those starts."""
    widths = np.array([*map(len, spellings)], np.int32)
    letters, sizes = np.array([*chain.from_iterable(spellings)], np.int32), widths[items]
    return letters[spans(bounds_of(widths)[items], sizes)], bounds_of(sizes)[:-1]


def _key_words(words: Ids, openings: NDArray[np.intp], vocabulary: int) -> Arrays:
    """Each document's key words by tf-idf, at unit length. A word that no other document has cannot make two alike."""
    size, blocks, holders = len(openings) - 1, [], np.zeros(vocabulary, np.int64)
    for low in range(0, size + 1, _BLOCK):
        bounds = openings[low : low + _BLOCK + 1]
        keys = np.repeat(np.arange(len(bounds) - 1) << 32, np.diff(bounds)) | words[bounds[0] : bounds[-1]]
        keys, uses = np.unique(keys, return_counts=True)
        blocks.append(((keys >> 32).astype(np.int32), keys.astype(np.int32), uses.astype(np.float32)))
        holders += np.bincount(blocks[-1][1], minlength=vocabulary)
    holders[0] = 0  # the opening of a document is no word
    idf = np.log((size + 1) / holders.clip(1)) * (holders > 1)
    kept = []
    for low, (documents, own, counts) in zip(count(0, _BLOCK), blocks):
        weights = (1 + np.log(counts)) * idf[own]
        key = (weights > 0) & (ranks(documents, weights) < KEY_WORDS)
        kept.append((low + documents[key], own[key], weights[key]))
    documents, own, weights = map(np.concatenate, zip(*kept, strict=True))
    norms = np.sqrt(np.bincount(documents, weights**2))
    vectors = Table(
        (weights / norms[documents]).astype(np.float32), own, bounds_of(np.bincount(documents, minlength=size))
    )
    tables = {"vectors": vectors, "holders": vectors.transposed(vocabulary)}
    return {f"{name} {part}": values for name, table in tables.items() for part, values in table._asdict().items()}
