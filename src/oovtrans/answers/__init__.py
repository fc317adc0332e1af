"""From ranked candidates, reference entries and guesses to an answer."""
