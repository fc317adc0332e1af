"""The one reader of term lists, glossaries and training data."""

from oovtrans.tables.rows import Row, is_table, read_table, read_terms

__all__ = ["Row", "is_table", "read_table", "read_terms"]
