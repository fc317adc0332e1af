"""The semantic network: terms of both languages, their translations, links, synonyms and senses."""
