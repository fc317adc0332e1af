"""Translating queries with the semantic network, and searching documents with them."""
