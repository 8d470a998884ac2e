"""Whether two deck lists are versions of one."""

from assistant.decks.deck import Deck


def adds_nothing(new: Deck, old: Deck) -> bool:
    """Whether it is the same list again, which may since have been given its identity."""
    return old.has_the_cards_of(new.model_copy(update={"identity": new.identity or old.identity}))


def is_mostly(new: Deck, old: Deck) -> bool:
    """Whether it could be that list, mended."""
    shared = (new.everything & old.everything).total()
    return 2 * shared > max(new.everything.total(), old.everything.total())
