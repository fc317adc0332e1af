"""Finds the Chinese for English names and terms that no dictionary has, and proves it with quotations."""
