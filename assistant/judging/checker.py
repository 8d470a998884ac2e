"""Whether a deck is legal at one event, under its rules and with the cards that it knows."""

from collections import Counter
from contextlib import suppress
from functools import cached_property

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.findings import Finding
from assistant.decks.checks import DeckEvent, DeckList
from assistant.decks.deck import Deck, Legality, Pool
from assistant.draft import pools
from assistant.draft.state import Draft
from assistant.games.registry import game_with_deck_format
from assistant.rules.audience import JUDGE, Audience
from assistant.store import Store
from assistant.table.bindings import Binding
from assistant.table.table import Table


class DeckChecker:
    def __init__(self, store: Store, event: DeckEvent, audience: Audience = JUDGE) -> None:
        """`catalog` answers what people type, so it holds only what `audience` may know of."""
        self.event, self.rules = event, event.rules
        self.game = game_with_deck_format(event.rules.format)
        self.draft: Draft | None = None
        self.catalog: Catalog = store.cards.catalog(self.game)
        self.bindings: dict[str, Binding] = {}  # who named each sleeve at the draft
        if event.table_id:
            table = store.tables.get(event.table_id)
            self.draft = draft_at(table)
            self.catalog = self.catalog.including(_cards_known(self.draft, audience))
            self.bindings = table.bindings
        with suppress(InputError):  # `rules_problem` tells of it
            self.catalog = self.game.decks.under(self.rules, self.catalog)

    def rules_used(self) -> str:
        """Raises `InputError` if the card data has no list for these rules."""
        self.game.decks.numbers(self.rules)
        return self.game.decks.describe(self.rules, self.catalog)

    @cached_property
    def rules_problem(self) -> str:
        """The card data may have been replaced since the rules were chosen."""
        try:
            self.rules_used()
        except InputError as error:
            return f"No list can be judged, because {error}."
        return ""

    @property
    def rules_in_words(self) -> str:
        return self.rules_problem or self.rules_used()

    @property
    def stale_data(self) -> Finding | None:
        return None if self.rules_problem else self.game.decks.stale_data(self.rules, self.catalog)

    def not_judged(self, deck: Deck) -> str:
        """Why the card data can give no verdict on this deck. Empty if it can."""
        known = self.catalog.by_id
        if lacking := [card for card in deck.everything if card not in known and not self.draft]:
            return (
                f"The card data lacks {words.count(len(lacking), 'card')} of this list, such as "
                f"{lacking[0]}. Update the card data."
            )
        return self.rules_problem

    @property
    def is_draft(self) -> bool:
        return self.rules.format in self.game.decks.pool_formats

    def identity_named(self, title: str) -> Card:
        card = self.catalog.require(title)
        if not card.is_identity:
            raise InputError(f'"{card.title}" is not an identity')
        return card

    def side_of(self, deck: Deck) -> str:
        sides = Counter(card.side for card in deck.copies(self.catalog))
        return (
            self.catalog.card(deck.identity).side
            if deck.identity
            else max(sides, key=sides.__getitem__)
        )

    def identities(self, cards: list[Card]) -> list[Card]:
        return self.game.decks.draft_identities(self.rules, self.catalog, cards)

    def with_identity(self, deck: Deck) -> Deck:
        """A draft deck that names no identity has the usual one."""
        usual = [] if deck.identity else self.identities(deck.copies(self.catalog))[:1]
        return deck.model_copy(update={"identity": usual[0].id}) if usual else deck

    def lacks_identity(self, deck: Deck) -> bool:
        return self.game.decks.has_identity and not self.with_identity(deck).identity

    def can_be_checked(self, deck_list: DeckList) -> bool:
        return not (deck_list.deck.cards and self.lacks_identity(deck_list.deck))

    def legality(self, deck: Deck, pool: Pool | None) -> Legality | None:
        """None while the deck lacks its identity, or is `not_judged`."""
        if self.lacks_identity(deck) or self.not_judged(deck):
            return None
        return self.game.decks.check(self.with_identity(deck), self.rules, self.catalog, pool)

    def listed(self, deck: Deck) -> Counter[str]:
        """The physical cards that a check of this deck looks for."""
        return self.game.decks.on_the_table(self.with_identity(deck), self.catalog)


def _cards_known(draft: Draft, audience: Audience) -> list[Card]:
    """The table line also keeps the facts of each card that a seat has named or typed."""
    header = draft.header
    if audience == JUDGE:
        return list(header.cards.values())
    seat = audience.seat
    own = [*draft.seats[seat].cards, *pools.labelled_starter(draft, seat)] if seat else []
    ids = dict.fromkeys([*(card.id for card in header.listed_cards), *own])
    return [header.cards[card] for card in ids if card in header.cards]


def draft_at(table: Table) -> Draft:
    draft = getattr(table.state, "draft", None)
    if not isinstance(draft, Draft):
        raise InputError("That kind of table gives no pools to check decks against.")
    return draft
