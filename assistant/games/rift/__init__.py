"""Dimensional Rift."""

from assistant.decks.entries import ListWords
from assistant.games.rift import card_data, card_set
from assistant.games.rift.deck_rules import RiftDecks
from assistant.games.rift.format import RiftDraft
from assistant.rules.balance import TYPE, Aspect, in_words
from assistant.rules.game import Game

RIFT = Game(
    id="rift",
    title="Dimensional Rift",
    wants_file=card_data.wants_file,
    read_data=card_data.read_data,
    catalog=card_data.catalog,
    formats=(RiftDraft(),),
    decks=RiftDecks(),
    list_words=ListWords(card_set.HEADINGS),
    describe_cube=card_set.describe,
    balance=(
        Aspect("Faction", lambda card: card_set.faction_name(card_set.faction_of(card)) or None),
        Aspect("Deck", lambda card: in_words(card_set.deck_of(card))),
        TYPE,
    ),
    demo_cube=lambda: card_set.as_list(card_set.in_a_box(card_data.catalog(None).demo)),
)
