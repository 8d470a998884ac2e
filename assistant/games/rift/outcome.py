"""A published draft's piles and picks, for its box's history."""

from assistant.games.rift.events import SEATS
from assistant.games.rift.state import RiftTable
from assistant.rules.drafted import Copy, Drafted, MadePick


def drafted(state: RiftTable) -> Drafted | None:
    """A main pile stands for a booster. The extra piles' picks have no place."""
    table = state.in_full
    reported, cards = table.reported, table.header.labels
    if not reported.published or table.settings.method != "draft":
        return None
    piles = {take: pile.number for pile in table.stages.rounds for take in pile.takes}
    whole = (pile.ordered for pile in table.stages.rounds if len(pile.ordered) == pile.length)
    places = {take: place for takes in whole for place, take in enumerate(takes, 1)}
    picks = [
        MadePick(seat, piles.get(take), places.get(take), Copy(take.card, take.label))
        for seat in SEATS
        for take in table.stages.counted(seat)
        if take.card and take.kind == "pick"
    ]
    labels = {label for pile in reported.piles for label in pile.labels if label in cards}
    bare = [Copy(card) for pile in reported.piles for card in pile.bare.elements()]
    return Drafted(
        in_packs=[Copy(cards[label], label) for label in sorted(labels)] + bare,
        picks=picks,
        decks={seat: table.pool(seat) for seat in SEATS},
    )
