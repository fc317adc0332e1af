"""Pages from files that hold many, one at a time: JSON Lines, MediaWiki XML dumps, and WARC or WET crawls."""

from oovtrans.corpus.dumps.crawls import read_crawl_pages
from oovtrans.corpus.dumps.jsonl import read_json_pages
from oovtrans.corpus.dumps.wikis import read_wiki_pages

__all__ = ["read_crawl_pages", "read_json_pages", "read_wiki_pages"]
