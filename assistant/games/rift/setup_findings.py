"""Findings about what was laid out: the factions, the piles, and decks that weren't drafted."""

from collections import Counter
from collections.abc import Iterator

from assistant.common import words
from assistant.common.findings import Finding
from assistant.common.words import normalise
from assistant.games.rift.card_set import DECKS, deck_of, faction_name
from assistant.games.rift.events import SEATS
from assistant.games.rift.reported import Reported
from assistant.games.rift.stages import Stages


def factions(reported: Reported) -> Iterator[Finding]:
    header, chosen = reported.header, reported.settings.factions
    if len(set(map(normalise, chosen))) < len(chosen):
        message = f"Both players have the faction {faction_name(chosen[0])}."
        advice = "Factions must differ. Start the table again with two."
        yield Finding("same-faction", "violation", message, advice, SEATS)
    for seat, faction in zip(SEATS, chosen, strict=False):
        # A table with no card data has no decks at all, and that needs no finding.
        if header.decks and faction not in header.decks:
            yield Finding(
                "unknown-faction",
                "gap",
                f'The card data has no faction "{faction}", so the pool of {header.who(seat)} '
                "lacks its cards.",
                "Check the spelling, or import the cards, and start the table again.",
                (seat,),
            )


def registration(reported: Reported, stages: Stages) -> Iterator[Finding]:
    if stages.piles.muddled:
        settings = reported.settings
        yield Finding(
            "piles-unclear",
            "gap",
            f"The registered piles don't make {settings.piles} main ones and then 2 extra ones, "
            "so the picks can't be checked against them.",
            "Register any that was left out, and undo any that is wrong.",
        )
    homes = Counter(label for pile in reported.piles for label in pile.labels)
    if shared := sum(times > 1 for times in homes.values()):
        yield Finding(
            "card-in-two-packs",
            "warning",
            f"{words.count(shared, 'card')} registered in more than one pile can't be followed.",
            "A card was probably still in view from the pile before. Undo the later pile, and "
            "spread it again.",
            cases=shared,
        )
    if stages.reordered:
        yield Finding(
            "pile-order",
            "warning",
            "The piles were drafted in another order than they were registered.",
            "If both players are content, mark this as settled.",
        )


def built_decks(reported: Reported) -> Iterator[Finding]:
    for seat, built in sorted(reported.built.items()):
        decks = Counter(deck_of(reported.header.card(card)) for card in built.cards)
        for deck in DECKS:
            if decks[deck] != (needed := reported.settings.unaligned(deck)) and not decks[None]:
                yield Finding(
                    "deck-size",
                    "warning",
                    f"{reported.header.who(seat)} has chosen {decks[deck]} of {needed} Unaligned "
                    f"cards for the {deck} deck.",
                    "Change the deck on the seat's page.",
                    (seat,),
                    key=deck,
                )
