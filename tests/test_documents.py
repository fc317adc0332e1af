import bz2
import io
import zipfile

import docx
import pytest
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from oovtrans import archives
from oovtrans.corpus import read_pages
from oovtrans.corpus.documents import read_document
from oovtrans.errors import InputError

WRAPPED = "For the third time in as many months, the Federal\nReserve met."


@pytest.mark.parametrize(
    ("name", "text", "paragraphs"),
    [
        ("a.txt", f"Rates\n{WRAPPED}\nIt held.\n", [(1, "Rates"), (2, WRAPPED), (4, "It held.")]),
        (
            "a.md",
            "---\nby: X\n---\n# Rates\n\n```\ncode\n```\n- The *Fed* [met](http://a.example)\n  today\n",
            [(4, "Rates"), (9, "The Fed met\ntoday")],
        ),
        (
            "a.html",
            "<title>T</title><nav>Home</nav><script>x</script>\n<p>\n AT&amp;T <b>rose</b><li>Two<![odd[>",
            [(3, "AT&T rose"), (3, "Two")],
        ),
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n<i>Run,</i> Forrest\nGump!\n\n2\n00:00:03,000 --> 00:00:04,000\n42\n",
            [(3, "Run, Forrest\nGump!"), (8, "42")],
        ),
        (
            "b.srt",
            "1\n0:01,0 --> 0:02,0\n<I>In --> out</I>\n2\n0:03,0 --> 0:04,0\nOslo",
            [(3, "In --> out"), (6, "Oslo")],
        ),
        (
            "a.vtt",
            "WEBVTT\n\n00:01.000 --> 00:02.000 align:start\n \n<v Al>New<00:01.500><c> York</c>\n\nNOTE checked\n",
            [(5, "New York")],
        ),
        (
            "b.txt",
            "Cafe\u0301 de Flore: in\u00adfla\u200btion, \ufb01at, \u2f08.",
            [(1, "Café de Flore: inflation, fiat, 人.")],
        ),
        ("b.html", "<p>Ask AT&T", [(1, "Ask AT&T")]),
        ("c.html", "<p>Cut off <a href='", [(1, "Cut off")]),
        ("b.md", "".join(f"{'  ' * depth}- a\n" for depth in range(12)), [(line, "a") for line in range(1, 13)]),
    ],
)
def test_paragraphs_know_their_lines(tmp_path, name, text, paragraphs):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert read_document(tmp_path / name).paragraphs == paragraphs


def test_wrapped_chinese_is_joined_without_a_space(tmp_path):
    (tmp_path / "a.md").write_text("# 标题\n\n支持向\n量机（support\nvector machine）", encoding="utf-8")
    [page] = read_pages([tmp_path])
    assert (page.title, page.text) == ("标题", "标题\n支持向量机（support vector machine）")


def test_docx_runs_and_tables(tmp_path):
    document = docx.Document()
    document.add_paragraph("Federal Re").add_run("serve").bold = True
    document.add_table(1, 1).cell(0, 0).text = "美联储"
    document.save(tmp_path / "a.docx")
    assert read_document(tmp_path / "a.docx").paragraphs == [(1, "Federal Reserve"), (2, "美联储")]


def zipped(path, parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return path


def test_docx_as_word_on_the_web_saves_it(tmp_path):
    link = '<Relationship Type="http://schemas.example/officeDocument" Target="/word/document2.xml"/>'
    body = "<p><t>内</t><del><tab/></del><ruby><rt><t>hé</t></rt><rubyBase><t>核</t></rubyBase></ruby></p>"
    path = zipped(
        tmp_path / "a.docx", {"_rels/.rels": f"<Relationships>{link}</Relationships>", "word/document2.xml": body}
    )
    assert read_document(path).text == "内核"


EPUB = {
    "META-INF/container.xml": '<container><rootfile full-path="B/c.opf"/></container>',
    "B/c.opf": '<package><title>Tale</title><item id="a" href="a.xhtml"/><item id="z" href="z%201.xhtml"/>'
    '<item id="cover" href="c.png" media-type="image/png"/>'
    '<itemref idref="cover"/><itemref idref="z"/><itemref idref="a"/><itemref idref="z"/></package>',
    "B/a.xhtml": "<p>Last.</p>",
    "B/z 1.xhtml": "<head><title/></head><p>First.</p>",
}


def test_epub_follows_its_spine(tmp_path):
    [page] = read_pages([zipped(tmp_path / "a.epub", EPUB)])
    assert (page.title, page.text) == ("Tale", "First.\nLast.")


def test_an_epub_with_drm_says_so(tmp_path):
    locked = {"META-INF/encryption.xml": '<encryption><CipherReference URI="B/a.xhtml"/></encryption>'}
    with pytest.raises(InputError, match="DRM"):
        read_document(zipped(tmp_path / "a.epub", EPUB | locked))


@pytest.mark.parametrize(
    ("name", "text", "problem"), [("a.md", ">" * 40 + " Oslo", "nested too deeply"), ("a.srt", "Oslo", "no subtitles")]
)
def test_text_is_not_dropped_without_a_word(tmp_path, name, text, problem):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=f"{name}: .*{problem}"):
        read_document(tmp_path / name)


def test_pdf_text_and_a_scan_without_any(tmp_path):
    pdf = PdfWriter()
    page = pdf.add_blank_page(400, 400)
    pdf.write(tmp_path / "scan.pdf")
    font = DictionaryObject(
        {NameObject("/Subtype"): NameObject("/Type1"), NameObject("/BaseFont"): NameObject("/Helvetica")}
    )
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject({NameObject("/F"): font})})
    (content := StreamObject()).set_data(b"BT /F 9 Tf 9 300 Td (They tried quanti-) Tj 0 -12 Td (tative easing.) Tj ET")
    page.replace_contents(content)
    pdf.write(tmp_path / "a.pdf")
    assert read_document(tmp_path / "a.pdf").text == "They tried quantitative easing."
    with pytest.raises(InputError, match="OCR"):
        read_document(tmp_path / "scan.pdf")


def test_json_lines_ids(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"id": 0, "text": "a"}\n{"_id": "x", "text": "b", "title": null}\n{"text": "c"}')
    assert [page.id for page in read_pages([tmp_path])] == ["0", "x", "a.jsonl:3"]


def test_a_wiki_dump_keeps_the_english_in_templates(tmp_path):
    dump = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
      <siteinfo><base>https://wiki.example/wiki/Main</base></siteinfo>
      <page><title>K 1</title><ns>0</ns><revision><text>{{Box}}'''-{zh-cn:内核;zh-tw:核心}-'''（{{lang-en|Kernel}}）\
是[[软件|程序]]&lt;ref&gt;书&lt;/ref&gt;。</text></revision></page>
      <page><title>R</title><ns>0</ns><redirect title="K"/><revision><text>#REDIRECT</text></revision></page>
      <page><title>Talk:K</title><ns>1</ns><revision><text>?</text></revision></page></mediawiki>"""
    (tmp_path / "a.xml.bz2").write_bytes(bz2.compress(dump.encode()))
    [page] = read_pages([tmp_path / "a.xml.bz2"])
    assert (page.url, page.text) == ("https://wiki.example/wiki/K_1", "内核（Kernel）是程序。")


def test_a_crawl_gives_its_text_pages(tmp_path):
    def write(url, kind, body, **options):
        writer.write_record(writer.create_warc_record(url, kind, io.BytesIO(body), len(body), **options))

    with (tmp_path / "a.warc.gz").open("wb") as stream:
        writer = WARCWriter(stream)
        for status, kind in ("200 OK", "text/html"), ("404 Not Found", "text/html"), ("200 OK", "image/png"):
            headers = StatusAndHeaders(status, [("Content-Type", kind)], "HTTP/1.1")
            write("http://a.example/", "response", "<p>操作系统的内核（kernel）".encode("gbk"), http_headers=headers)
        write("http://b.example/", "conversion", "高盛".encode(), warc_content_type="text/plain")
    assert [(page.url, page.text) for page in read_pages([tmp_path])] == [
        ("http://a.example/", "操作系统的内核（kernel）"),
        ("http://b.example/", "高盛"),
    ]


def test_a_folder_gives_each_document_once(tmp_path):
    for name in "b.txt", "sub/a.md", ".git/c.txt", "~$b.docx", "package.json", "d.png":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    assert [page.text for page in read_pages([tmp_path, tmp_path / "b.txt"])] == ["b.txt", "sub/a.md"]


@pytest.mark.parametrize("name", ["a.docx", "a.epub", "a.pdf", "a.xml", "a.warc", "a.jsonl", "a.doc"])
def test_a_file_that_is_not_what_it_says(tmp_path, name):
    (tmp_path / name).write_bytes(b"\xd0\xcf\x11\xe0\0\0\x81 not a document\n")
    with pytest.raises(InputError, match=name):
        list(read_pages([tmp_path / name]))


@pytest.mark.parametrize(("limit", "problem"), [("MAX_UNPACKED", "in one part"), ("SMALL", "times its size")])
def test_an_archive_that_unpacks_too_far(tmp_path, monkeypatch, limit, problem):
    monkeypatch.setattr(archives, limit, 1000)
    with pytest.raises(InputError, match=problem):
        read_document(zipped(tmp_path / "a.docx", {"word/document.xml": " " * 1_000_000}))


def test_an_archive_packed_by_a_method_that_has_no_bound(tmp_path):
    with pytest.raises(InputError, match="not what its suffix says"):
        read_document(zipped(tmp_path / "a.docx", {"word/document.xml": "<p/>"}, zipfile.ZIP_BZIP2))
