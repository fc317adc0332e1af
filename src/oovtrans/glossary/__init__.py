"""Glossaries: reading, making, verifying, checking against and exporting them."""

from oovtrans.glossary.entries import Glossary
from oovtrans.glossary.sheet import write_answers

__all__ = ["Glossary", "write_answers"]
