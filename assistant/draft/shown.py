"""Cards that are shown together, with labels or without, and what the cube's list says of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from assistant.common import words
from assistant.draft.state import Draft
from assistant.rules.log import Header
from assistant.sightings.sighting import Sighting


@dataclass(frozen=True)
class Shown:
    labels: Sequence[str] = ()
    bare: Sequence[str] = ()  # a card's id for each copy with no label
    is_typed: bool = False
    # Anyone can lay pictures of cards beside another seat's badge, and dismiss the question that
    # follows. So the reply to such a spread must not depend on what that seat holds.
    may_be_pictures: bool = False

    @classmethod
    def of(cls, cards: Sequence[Sighting], shared: bool = False) -> Self:
        """`shared` is for a camera that is not one seat's own."""
        labels = [seen.label for seen in cards if seen.label]
        bare = [seen.card for seen in cards if seen.card and not seen.label]
        recorded = sum(seen.counted and not seen.dismissed for seen in cards)
        return cls(labels, bare, may_be_pictures=shared and 2 * recorded <= len(cards))

    def __len__(self) -> int:
        return len(self.labels) + len(self.bare)

    def titles(self, header: Header) -> Counter[str]:
        return header.cards_in(self.labels, self.bare)

    @property
    def fields(self) -> dict[str, Any]:
        """For a pack, a pile or a pack-up event."""
        return {"labels": list(self.labels), "cards": list(self.bare)}


def cube_of(header: Header) -> Counter[str]:
    """The copies that are drafted, by the public list. Empty if any card of the game may be."""
    listed = header.listed_labels.items()
    return Counter(card for label, card in listed if label not in header.starters)


def drafted_cards(draft: Draft, scene: Sequence[Sighting]) -> list[Sighting]:
    """What is in view, without badges, unread cards, and the starters and identities."""
    header = draft.header
    has_faces = any(seen.card and not seen.label for seen in scene)
    cube = cube_of(header) if has_faces else Counter()
    starters = set(map(header.labels.get, header.starters)) if cube else set()

    def is_drafted(seen: Sighting) -> bool:
        if seen.label:
            return draft.is_card(seen.label)
        is_identity = seen.facts is not None and seen.facts.is_identity
        return seen.card in cube or not (seen.card is None or seen.card in starters or is_identity)

    return list(filter(is_drafted, scene))


def doubt_about_faces(draft: Draft, shown: Shown) -> str:
    """Why the cards with no label should not be taken on trust, if there is a reason."""
    if shown.is_typed or not shown.bare:
        return ""
    cube = cube_of(draft.header)
    if strangers := sum(card not in cube for card in shown.bare) if cube else 0:
        which = "This card" if len(shown) == 1 else f"{strangers} of these cards"
        return f"{which} {'is' if strangers == 1 else 'are'} not in the cube's list."
    if all_had_labels(draft):
        cards = "this card" if len(shown) == 1 else words.count(len(shown.bare), "card")
        return f"No label can be read on {cards}. Uncover it, if there is one."
    return ""


def all_had_labels(draft: Draft) -> bool:
    """Whether a card with no label is likelier to have one that has not been read yet."""
    if draft.has_bare_packs or draft.short_packs:
        return False
    by_face = any(take.by != "hand" and not take.label for take in draft.takes)
    return not by_face and bool(draft.packs or len(draft.takers) >= draft.pack_size)
