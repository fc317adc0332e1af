"""The boundary tagger: which stretch of the text around a mention renders the term."""
