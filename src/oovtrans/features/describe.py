"""All of a method's features for each candidate."""

from oovtrans.features.paper import boolean_features, global_features, local_features
from oovtrans.features.votes import boundary_features, rival_features, vote_features
from oovtrans.lexicon import dictionary
from oovtrans.methods import Method
from oovtrans.records import Proposal
from oovtrans.snippets import Pages
from oovtrans.text import fold, is_acronym


def describe(pages: Pages, proposals: list[Proposal], method: Method) -> None:
    """Fill in the features of an English term's candidates."""
    longest = max((len(proposal.spellings[0]) for proposal in proposals), default=1)
    keys = [fold(proposal.text) for proposal in proposals]
    votes = {key: sum(s.chance for s in proposal.sightings) for key, proposal in zip(keys, proposals, strict=True)}
    listed = {fold(sense.chinese) for sense in dictionary.look_up(pages.term)}
    of_term = {"Acronym": is_acronym(pages.term), "Words": len(pages.term.split()), "Name": pages.term[:1].isupper()}
    for key, proposal in zip(keys, proposals, strict=True):
        spelling, places = proposal.spellings[0], pages.places(proposal.spellings)
        meetings = pages.meetings(places)
        features = (
            local_features(pages.term, spelling)
            | global_features(pages, spelling, len(places), meetings, longest)
            | boolean_features(pages, meetings)
        )
        if method.tagged:
            features |= vote_features(pages, proposal) | boundary_features(pages, places)
            features |= rival_features(key, votes) | of_term | {"Listed": key in listed}
        proposal.features = {name: float(value) for name, value in features.items()}
