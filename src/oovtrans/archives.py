"""The containers of office formats, ZIP and XML, opened within limits and without loading any entity."""

import io
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml.ElementTree import XMLParser

from oovtrans.errors import InputError
from oovtrans.files import MAX_EXPANSION, MAX_WHOLE_FILE, MB, SMALL, Source

MAX_UNPACKED = 4 * MAX_WHOLE_FILE
MAX_TAGS = 20_000_000
MAX_DEPTH = 256


def open_archive(data: bytes, path: Source) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        # The office formats allow no other methods, and zipfile does not bound what those unpack to.
        if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in archive.infolist()):
            raise NotImplementedError
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError.at(path, "is damaged, encrypted or not what its suffix says. Save it again.") from error
    sizes = [part.file_size for part in archive.infolist()]
    if sum(sizes) > MAX_UNPACKED or max(sizes, default=0) > MAX_WHOLE_FILE:
        limits = f"{MAX_UNPACKED // MB} MB, or {MAX_WHOLE_FILE // MB} MB in one part"
        raise InputError.at(path, f"unpacks to more than {limits}. Split it into several files.")
    if sum(sizes) > max(SMALL, MAX_EXPANSION * len(data)):
        raise InputError.at(path, f"unpacks to more than {MAX_EXPANSION} times its size. Save it as text or CSV.")
    return archive


def read_member(archive: zipfile.ZipFile, name: str, path: Source) -> bytes:
    try:
        with archive.open(name) as part:
            return part.read(archive.getinfo(name).file_size)  # without a size, one that was understated is no bound
    except (KeyError, zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError) as error:
        raise InputError.at(path, f'its part "{name}" is missing, damaged or encrypted. Save it again.') from error


class _Tree(TreeBuilder):
    """Builds a tree of limited depth, with the namespace taken off every tag."""

    depth = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise RecursionError
        return super().start(tag.rpartition("}")[2], attrs)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])


def parse_xml(data: bytes | str, path: Source) -> Element:
    """The root element, with namespaces taken off every tag."""
    if (data.count("<") if isinstance(data, str) else data.count(b"<")) > MAX_TAGS:
        raise InputError.at(path, f"has more than {MAX_TAGS:,} XML tags. Split it into several files.")
    parser = XMLParser(target=_Tree())
    try:
        parser.feed(data)
        return parser.close()
    except (ParseError, LookupError) as error:
        raise InputError.at(path, f"is not well-formed XML ({error}). Export it again.") from error
    except RecursionError as error:
        raise InputError.at(path, f"its XML is nested more than {MAX_DEPTH} deep. Export it again.") from error
    except ValueError as error:
        raise InputError.at(path, "declares XML entities or an unusual encoding. Export it as plain UTF-8.") from error
