"""The containers of office formats, ZIP and XML, opened within limits and without loading any entity."""

import io
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from oovtrans.errors import InputError
from oovtrans.files import MAX_WHOLE_FILE, MB, Source

MAX_UNPACKED = 4 * MAX_WHOLE_FILE


def open_archive(data: bytes, path: Source) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError.at(path, "is damaged, encrypted or not what its suffix says. Save it again.") from error
    sizes = [member.file_size for member in archive.infolist()]
    if sum(sizes) > MAX_UNPACKED or max(sizes, default=0) > MAX_WHOLE_FILE:
        limits = f"{MAX_UNPACKED // MB} MB, or {MAX_WHOLE_FILE // MB} MB in one part"
        raise InputError.at(path, f"unpacks to more than {limits}. Split it into several files.")
    return archive


def read_member(archive: zipfile.ZipFile, name: str, path: Source) -> bytes:
    try:
        return archive.read(name)
    except (KeyError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError.at(path, f'its part "{name}" is missing, damaged or encrypted. Save it again.') from error


def parse_xml(data: bytes | str, path: Source) -> Element:
    """The root element, with namespaces taken off every tag."""
    try:
        root = ElementTree.fromstring(data)
    except (ParseError, LookupError) as error:
        raise InputError.at(path, f"is not well-formed XML ({error}). Export it again.") from error
    except ValueError as error:
        raise InputError.at(path, "declares XML entities or an unusual encoding. Export it as plain UTF-8.") from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root
