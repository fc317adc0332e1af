"""Wiki dumps and crawls: what they give, and what is refused."""

import bz2
import gzip
import io
import tracemalloc
from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from oovtrans.corpus import read_pages
from oovtrans.corpus.dumps import wikis
from oovtrans.corpus.dumps.wikitext import prose
from oovtrans.errors import InputError

GLOSS = "据报道，作家佐尔瓦特·奎伦（Zorvath Quillen）表示，新书明年出版。"


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("'''内核'''（{{lang-en|'''Kernel'''}}，{{IPA|k}}缩写{{ Lang | en | K }}）", "内核（Kernel，缩写K）"),
        ("内核（{{langx|en|2={{nowrap|[[w:K|Kernel]] 2}}|italic=no}}）", "内核（Kernel 2）"),
        ("内核（{{IPA|k}}；{{lang-en-GB|-{Kernel}-}}）与外壳（{{audio|a.ogg}}）", "内核（Kernel）与外壳"),
        (
            "{{link-en|微内核 (计算机)|Microkernel_(computing)}}和{{le|外核|Exokernel|外核}}",
            "微内核（Microkernel）和外核（Exokernel）",
        ),
        ("{{tsl|en|Exokernel|外核}}和{{Tsl|en|Ada Lin||林艾达}}", "外核（Exokernel）和林艾达（Ada Lin）"),
        ("{{ill|外核|en|Exokernel}}和{{ill|en|外核|Exokernel}}", "外核（Exokernel）和外核（Exokernel）"),
        (
            "{{le|外核|Exokernel|这种设计}}，{{le|外核|Kernel#Exo}}，{{tsl|en|Mach}}，{{lj|核|カーネル}}",
            "这种设计，外核，Mach，核",
        ),
        ("-{zh-tw:核心; zh-cn:内核;}-和-{A|zh-hant:殼;zh-hk:壳}-和-{干}--{}-", "内核和殼和干"),
        ("-{H|zh-cn:甲;zh-tw:乙}--{T|标题}--{zh-hans;zh-hant|正文}-", "正文"),
        ('甲<ref name="a"/>乙<ref name=b>书<i>名</i>（Book）</ref>丙<!-- 注（Note） -->丁<math>{{x</math>', "甲乙丙丁"),
        (
            "[[File:a.png|thumb|[[图]]（Figure）]]甲[[乙]][[丙 (字)|丙]][[:分类:丁]][[Category:戊]][[en:A]]",
            "甲乙丙分类:丁",
        ),
        ("[[:en:Kernel|内核]][http://a.example 网站] http://b.example [http://c.example]", "内核网站"),
        ("{{Infobox\n|a={{lang|en|B}}\n}}__NOTOC__\n== 历史 ==\n* 甲<br/>乙\n;丙:丁", "历史\n甲\n乙\n丙\n丁"),
        (
            '{| class="t"\n|+ 表\n|-\n! 名\n|-\n| style="a" | 内核（Kernel）||[[乙|丙]]\n|}',
            "表\n名\n内核（Kernel）\n丙",
        ),
        ('<span lang="en">AT&amp;T</span> &#x4E2D;&#25991; 1<2 &amp;lt;', "AT&T 中文 1<2 &lt;"),
        ("未完{{lang-en|A 和[[乙", "未完{{lang-en|A 和[[乙"),
    ],
)
def test_wikitext_keeps_its_prose_and_its_glosses(wikitext, text):
    assert prose(wikitext) == text


@pytest.mark.parametrize("mark", ["{{a|", "[[a|", "{|\n", "[http://a.example ", "<ref>", "<b ", "-{", "{{{a|}}"])
def test_a_page_of_marks_that_never_close_is_still_read(mark):
    assert prose(GLOSS + "\n" + mark * 30_000).startswith(GLOSS)


MARKS = "{{ }} {{{ }}} [[ ]] [ ] | = {| |} |- || ! -{ }- <ref> </ref> &#x1; * ; : '' le tsl lang 1 en 中 http://a"


@given(st.lists(st.sampled_from([*MARKS.split(), "\n", " "]), max_size=30).map("".join))
def test_no_markup_disturbs_the_text_before_it(markup):
    assert prose(f"{GLOSS}\n{markup}").startswith(GLOSS)


def page(title, *texts):
    revisions = "".join(f"<revision><text>{escape(text)}</text></revision>" for text in texts)
    return f"<page><title>{title}</title><ns>0</ns>{revisions}</page>"


def dump(*pages):
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{"".join(pages)}</mediawiki>'.encode()


def test_a_multistream_dump_gives_the_last_revision_of_each_article(tmp_path):
    data = dump(page("甲", "旧", "新"), page("空", ""), page("乙", GLOSS))
    path = tmp_path / "zhwiki-latest-pages-articles-multistream.xml.bz2"
    path.write_bytes(b"".join(bz2.compress(data[at : at + 100]) for at in range(0, len(data), 100)))
    assert [(found.id, found.text) for found in read_pages([path])] == [("甲", "新"), ("乙", GLOSS)]


def test_memory_does_not_grow_with_the_pages_or_their_history(tmp_path):
    (tmp_path / "a.xml").write_bytes(dump(page("甲", *["a" * 20_000] * 1000), *[page("乙", "a" * 20_000)] * 1000))
    tracemalloc.start()
    count = sum(1 for _ in read_pages([tmp_path / "a.xml"]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1001 and peak < 12e6


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'<!DOCTYPE m [<!ENTITY a "text">]><mediawiki>&a;</mediawiki>', "entities"),
        (b'<!DOCTYPE m [<!ENTITY a SYSTEM "secret.txt">]><mediawiki>&a;</mediawiki>', "entities"),
        (b"<mediawiki>" + b"<a>" * 100, "nests more than"),
        (b"<mediawiki><page><revision><text>" + b"a" * 5000, "has a page of over"),
        (b"<feed><doc/></feed>", "not a MediaWiki dump"),
        (b"", "not a whole XML dump"),
    ],
    ids=["entity", "file", "deep", "long", "other", "empty"],
)
def test_xml_that_is_no_dump_is_refused(tmp_path, monkeypatch, data, message):
    monkeypatch.setattr(wikis, "MAX_RECORD", 4000)
    (tmp_path / "a.xml").write_bytes(data)
    with pytest.raises(InputError, match=message):
        list(read_pages([tmp_path / "a.xml"]))


def crawl(packed=False):
    """A WARC response and a WET conversion, and where the first ends."""
    stream = io.BytesIO()
    writer = WARCWriter(stream, gzip=packed)
    headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html"), ("Content-Encoding", "gzip")], "HTTP/1.1")
    body = io.BytesIO(gzip.compress(f"<p>{GLOSS}".encode()))
    writer.write_record(writer.create_warc_record("http://a.example/", "response", body, http_headers=headers))
    first, body = stream.tell(), io.BytesIO(GLOSS.encode())
    writer.write_record(
        writer.create_warc_record("http://b.example/", "conversion", body, warc_content_type="text/plain")
    )
    return stream.getvalue(), first


@pytest.mark.parametrize("name", ["a.warc", "a.warc.gz"])
def test_a_crawl_that_is_cut_anywhere_inside_a_record_is_refused(tmp_path, name):
    data, first = crawl(packed=name.endswith("gz"))
    between = range(first - 4, first + 1)  # blank lines end a record
    for size in (size for size in range(len(data) - 4) if size not in between):
        (tmp_path / name).write_bytes(data[:size])
        with pytest.raises(InputError, match=r"(?i)download it again"):
            list(read_pages([tmp_path / name]))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("zhwiki-latest-pages-articles.xml", dump(page("甲", GLOSS), page("乙", GLOSS))),
        ("zhwiki-latest-pages-articles1.xml-p1p187712.bz2", bz2.compress(dump(page("甲", GLOSS), page("乙", GLOSS)))),
        ("CC-MAIN-20240101000000-20240101030000-00000.warc.wet.gz", crawl(packed=True)[0]),
    ],
    ids=["xml", "bz2", "wet"],
)
def test_the_commands_read_a_whole_file_and_keep_nothing_of_a_cut_one(oovtrans, tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    assert "佐尔瓦特·奎伦" in oovtrans("mine", tmp_path / name).stdout
    oovtrans("index", "add", tmp_path / name)
    listed = oovtrans("index", "list").stdout
    (tmp_path / name).write_bytes(data[:-30])
    for command in ["mine"], ["index", "add"]:
        assert name in oovtrans(*command, tmp_path / name, code=2).stderr
    assert oovtrans("index", "list").stdout == listed
