"""The user's own documents, kept in a tantivy index of passages."""

import os
import re
import shutil
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain, groupby
from pathlib import Path

import msgspec
import tantivy
from tantivy import Query

from oovtrans.corpus.pages import Page
from oovtrans.corpus.passages import Passage
from oovtrans.corpus.schema import PART_BITS, SCHEMA, write_pages
from oovtrans.drafts import replacing
from oovtrans.errors import InputError
from oovtrans.files import Source
from oovtrans.parallel import ahead, loads

FORMAT = 1
_MARKER = "oovtrans-index.json"
DERIVED = "search.npy"  # what `search` keeps beside the index. It holds the documents' text, so a change removes it.
_HEAP = 400_000_000
_LOAD = 100_000  # characters
_BATCH = 100_000
_PASSAGES = msgspec.msgpack.Decoder(Passage)

# What a search finds: the number of a page, and where one of its passages is stored.
Hit = tuple[int, tantivy.DocAddress]
Addition = tuple[str, Page]


class _Marker(msgspec.Struct):
    format: int


def _name(path: Source) -> str:
    return os.fsencode(Path(path).resolve()).decode(errors="replace")


def _is_under(name: str, paths: Iterable[Source]) -> bool:
    return any(Path(name).is_relative_to(_name(path)) for path in paths)


class Index:
    """A folder of indexed pages. Each change is one commit: if it is cut short, the index stays as it was."""

    def __init__(self, path: Source) -> None:
        self.path = Path(path)

    def __reduce__(self) -> tuple[type["Index"], tuple[Path]]:
        return Index, (self.path,)  # another process opens it afresh

    def exists(self) -> bool:
        return (self.path / _MARKER).is_file()

    def add(self, paths: Iterable[Source], watch: Callable[[Iterator[Addition]], Iterator[Addition]] = iter) -> int:
        """Index files and folders in place of what was indexed from them before, and count the pages read.

        A page that has an address also replaces one from another file with the same id and address.
        `watch` may wrap the stream of pages, to show progress.
        """
        from oovtrans.corpus.documents import find_documents, read_pages

        paths = list(paths)
        files = find_documents(paths)
        self._create()
        names = {file: _name(file) for file in files}
        gone = [name for name in self.list() if not Path(name).exists() and _is_under(name, paths)]
        additions = ((names[file], page) for file in files for page in read_pages([file]))
        with self._writer() as writer:
            for name in *gone, *names.values():
                writer.delete_documents_by_term("file", name)
            read = ahead(loads(additions, lambda addition: addition[1].weight(), _LOAD))
            return write_pages(writer, self.searcher, watch(chain.from_iterable(read)))

    def remove(self, paths: Iterable[Source]) -> dict[str, int]:
        """Forget these files, or all under these folders. Gives the number of pages that each file had."""
        indexed = self.list()
        removed: dict[str, int] = {}
        for path in paths:
            under = {name: pages for name, pages in indexed.items() if _is_under(name, [path])}
            if not under:
                raise InputError.at(path, "is not in the index. See what is, with: oovtrans index list")
            removed |= under
        with self._writer() as writer:
            for name in removed:
                writer.delete_documents_by_term("file", name)
        return removed

    def list(self) -> dict[str, int]:
        """The number of pages from each file, by its full path."""
        with self.reading():
            firsts = Query.term_query(SCHEMA, "first", True)
            return dict(sorted(self.searcher.terms_with_prefix("file", "", filter_query=firsts)))

    def pages(self) -> Iterator[Page]:
        """Every page, whole, one at a time."""
        with self.reading():
            step = (1 << 63) >> (self.searcher.num_docs // _BATCH).bit_length()
            for low in range(0, 1 << 63, step):
                places = Query.range_query(SCHEMA, "place", tantivy.FieldType.Unsigned, low, low + step - 1)
                for _, hits in groupby(self.find(places, 2 * _BATCH), key=lambda hit: hit[0]):
                    passages = sorted((self.passage(address) for _, address in hits), key=lambda part: part.id)
                    for _, group in groupby(passages, key=lambda part: part.id):  # two pages may share a hash
                        parts = [*group]
                        text = "".join(part.body for part in parts)
                        yield Page(id=parts[0].id, url=parts[0].url, title=parts[0].title, text=text)

    def find(self, query: Query, batch: int) -> Iterator[Hit]:
        """The passages that match, page by page. They are fetched in growing batches, as they are wanted."""
        offset = 0
        while True:
            with self.reading():
                hits = self.searcher.search(query, batch, False, "place", offset, tantivy.Order.Asc).hits
            yield from ((place >> PART_BITS, address) for place, address in hits)
            if len(hits) < batch:
                return
            offset, batch = offset + batch, 4 * batch

    def passage(self, address: tantivy.DocAddress) -> Passage:
        with self.reading():
            return _PASSAGES.decode(self.searcher.doc(address)["passage"][0])

    def _create(self) -> None:
        if self.exists():
            return
        self.path.mkdir(parents=True, exist_ok=True)
        # Hidden files aside: they are what a creation that was cut short leaves.
        if any(not entry.name.startswith(".") and entry.name != "meta.json" for entry in self.path.iterdir()):
            raise InputError.at(self.path, "holds other files. Give --index a new or empty folder.")
        with self._writing():
            tantivy.Index(SCHEMA, str(self.path))
        with replacing(self.path / _MARKER) as draft:
            draft.write_bytes(msgspec.json.encode(_Marker(FORMAT)))

    @cached_property
    def _engine(self) -> tantivy.Index:
        if not self.exists():
            raise InputError.at(self.path, "there is no index here. Make one with: oovtrans index add FILES")
        found = msgspec.json.decode((self.path / _MARKER).read_bytes(), type=_Marker).format
        if found != FORMAT:
            remedy = "Upgrade oovtrans." if found > FORMAT else "Delete the folder and add the documents again."
            raise InputError.at(self.path, f"the index has format {found}, and this version reads {FORMAT}. {remedy}")
        engine = tantivy.Index.open(str(self.path if os.access(self.path, os.W_OK) else self._linked()))
        engine.config_reader("manual")
        return engine

    def _linked(self) -> Path:
        """Even reading takes a lock, so a read-only index is read through a folder of links to its files."""
        from tempfile import mkdtemp

        view = Path(mkdtemp())
        weakref.finalize(self, shutil.rmtree, view, ignore_errors=True)
        for file in self.path.resolve().iterdir():
            if file.suffix != ".lock":
                (view / file.name).symlink_to(file)
        return view

    @cached_property
    def searcher(self) -> tantivy.Searcher:
        self._engine.reload()
        return self._engine.searcher()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Turns the engine's errors into ours. Every use of `searcher` stands in it."""
        try:
            yield
        except BaseException as error:
            if isinstance(error, ValueError) and re.search("PermissionDenied|ReadOnlyFilesystem", str(error)):
                problem = "cannot be opened. You need permission to read its files, and to write its .lock files."
                raise InputError.at(self.path, problem) from error
            # A panic in the engine arrives as an exception that derives from BaseException and cannot be imported.
            if isinstance(error, ValueError | IndexError) or type(error).__name__ == "PanicException":
                remedy = "Delete the folder and add the documents again."
                raise InputError.at(self.path, f"the index is damaged ({error}). {remedy}") from error
            raise

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if not os.access(self.path, os.W_OK):
            raise InputError.at(self.path, "is read-only. Give --index a folder that you may write to.")
        try:
            yield
        except ValueError as error:
            if "LockBusy" in str(error):
                raise InputError.at(self.path, "another run is changing this index. Wait for it to end.") from error
            raise InputError.at(self.path, f"cannot be written ({error}). Check the disk's free space.") from error

    @contextmanager
    def _writer(self) -> Iterator[tantivy.IndexWriter]:
        with self._writing():
            writer = self._engine.writer(_HEAP, min(4, os.cpu_count() or 1))
            self.__dict__.pop("searcher", None)  # another run may have written since it was made
            try:
                writer.garbage_collect_files()  # those of a run that was killed
                yield writer
                writer.commit()
            except BaseException:
                writer.rollback()
                raise
            finally:
                self.__dict__.pop("searcher", None)
                writer.garbage_collect_files()
                writer.wait_merging_threads()
        with suppress(OSError):  # Windows keeps a file that a search has open
            (self.path / DERIVED).unlink()
