"""Making, verifying, checking against and exporting glossaries."""
