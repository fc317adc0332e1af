"""Guesses, for a term that neither the snippets nor a reference work can answer."""

from oovtrans.answers.findings import Option
from oovtrans.lexicon.guesses import guess
from oovtrans.records import Region
from oovtrans.text import fold

# How a guess's own chance maps to the chance that it is right, as measured on the training terms.
SCALE, POWER = 0.8, 1.1
LEAST = 0.0005
EVIDENCE = 3.0  # how much a weak find in the snippets outweighs a guess of the same confidence


def with_guesses(term: str, options: list[Option], region: Region) -> list[Option]:
    if any(option.status != "guessed" for option in options):
        return options
    merged = {fold(option.text): option for option in options}
    for text, chance in guess(term, region).items():
        confidence = SCALE * chance**POWER
        if confidence >= LEAST:
            option = merged.setdefault(fold(text), Option(text, "guessed", confidence))
            option.confidence = max(option.confidence, confidence)
    return sorted(merged.values(), key=lambda option: -option.confidence * (EVIDENCE if option.evidence else 1))
