"""Judging one event's decks: its rules, card data and draft pools, brought together."""

import datetime
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from assistant.cards.catalog import Card, Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.findings import Finding
from assistant.decks.checks import Check, DeckEvent, Entrant, Result
from assistant.decks.comparison import Comparison, compare
from assistant.decks.deck import Deck, Legality, Pool, Rules
from assistant.decks.lists import read_list
from assistant.draft import pools
from assistant.draft.state import Draft
from assistant.games.registry import game_with_deck_format
from assistant.judging.registered import EventLists
from assistant.rules.audience import JUDGE, Audience
from assistant.store import Store
from assistant.table.table import Table
from assistant.tournament.roster import name_key


@dataclass(frozen=True)
class Assessed:
    """A check as it would be stored now."""

    deck: Deck
    comparison: Comparison
    legality: Legality | None
    copies: list[Finding]  # about physical cards that another seat drafted

    @property
    def findings(self) -> list[Finding]:
        return [*(self.legality.findings if self.legality else ()), *self.copies]

    @property
    def legal(self) -> bool | None:
        if any(finding.severity == "violation" for finding in self.findings):
            return False
        return True if self.legality else None


class DeckChecker:
    def __init__(self, store: Store, event: DeckEvent, audience: Audience = JUDGE) -> None:
        """`catalog` answers what people type, so it holds only what `audience` may know of."""
        self.event, self.rules = event, event.rules
        self.game = game_with_deck_format(event.rules.format)
        self.draft: Draft | None = None
        self.catalog: Catalog = store.cards.catalog(self.game)
        self._named_by: dict[str, int | None] = {}  # the seat, by sleeve
        if event.table_id:
            table = store.tables.get(event.table_id)
            self.draft = _draft_at(table)
            self.catalog = self.catalog.including(_cards_known(self.draft, audience))
            self._named_by = {label: binding.seat for label, binding in table.bindings.items()}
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

    def starter(self, cards: Sequence[Card]) -> Counter[str]:
        text = self.game.starter_list(cards).encode()
        if not text:
            return Counter()
        return read_list(text, "The starter", self.catalog, self.game.list_words).counts

    def pool(self, entrant: Entrant) -> Pool | None:
        if self.draft is None or entrant.seat is None:
            return None
        starter = pools.labelled_starter(self.draft, entrant.seat)
        if not starter or self.game.decks.starter_is_fixed:
            # The usual one is of demo cards or real ones, like the cards that go with it.
            own = list(map(self.catalog.card, self.draft.seats[entrant.seat].cards))
            cube = self.draft.header.listed_cards
            starter = self.starter(own or cube or self.catalog.downloaded or self.catalog.demo)
        return pools.pool_of(self.draft, entrant.seat, entrant.side, starter)

    def own_labels(self, entrant: Entrant, payloads: list[str]) -> dict[str, Card]:
        """Those of the draft's labels that no other seat is known to have picked or named."""
        if self.draft is None:
            return {}
        header, takers = self.draft.header, self.draft.takers

        def may_be_own(label: str) -> bool:
            if label in takers:
                return any(take.seat == entrant.seat for take in takers[label])
            # Or scanning a spare sheet of blanks would tell which hold the cards of one's pool.
            return self._named_by.get(label) in (None, entrant.seat)

        known = (label for label in payloads if label in header.labels)
        return {label: header.card(header.labels[label]) for label in filter(may_be_own, known)}

    def side_of(self, deck: Deck) -> str:
        sides = Counter(card.side for card in deck.copies(self.catalog))
        return (
            self.catalog.card(deck.identity).side
            if deck.identity
            else max(sides, key=sides.__getitem__)
        )

    def names_of(self, entrant: Entrant) -> set[str]:
        """What a list's player may be called to mean this entrant, as `name_key` gives it."""
        names = {entrant.player}
        if self.draft and entrant.seat:
            names |= {self.draft.header.seats[entrant.seat - 1], f"seat {entrant.seat}"}
        return set(map(name_key, names))

    def identities(self, cards: list[Card]) -> list[Card]:
        return self.game.decks.draft_identities(self.rules, self.catalog, cards)

    def with_identity(self, deck: Deck) -> Deck:
        """A draft deck that names no identity has the usual one."""
        usual = [] if deck.identity else self.identities(deck.copies(self.catalog))[:1]
        return deck.model_copy(update={"identity": usual[0].id}) if usual else deck

    def lacks_identity(self, deck: Deck) -> bool:
        return self.game.decks.has_identity and not self.with_identity(deck).identity

    def can_be_checked(self, entrant: Entrant) -> bool:
        return not (entrant.deck.cards and self.lacks_identity(entrant.deck))

    def next_to_check(self, lists: EventLists, check: Check) -> tuple[str, Entrant] | None:
        """The same player's other deck, or the next player's. Not one that a judge has begun."""
        own = lists.list_of(check)
        after = lists.entrants.get(own or "", check.entrant)
        waiting = (
            (key, entrant)
            for key, entrant in lists.entrants.items()
            if key != own and self.can_be_checked(entrant)
            if not any(c.result or c.found for c in lists.current_checks(key).values())
        )

        def turn(other: Entrant) -> tuple[object, ...]:
            return other.player != after.player, in_turn(other) < in_turn(after), in_turn(other)

        return min(waiting, key=lambda pair: turn(pair[1]), default=None)

    def legality(self, deck: Deck, pool: Pool | None) -> Legality | None:
        """None while the deck lacks its identity, or is `not_judged`."""
        if self.lacks_identity(deck) or self.not_judged(deck):
            return None
        return self.game.decks.check(self.with_identity(deck), self.rules, self.catalog, pool)

    def listed(self, deck: Deck) -> Counter[str]:
        """The physical cards that a check of this deck looks for."""
        return self.game.decks.on_the_table(self.with_identity(deck), self.catalog)

    def assess(self, check: Check, listed: bool = False) -> Assessed:
        """`listed` takes even an empty list at its word."""
        entrant, found, pool = check.entrant, check.found, self.pool(check.entrant)
        deck, whole = self.with_identity(entrant.deck), True
        if not entrant.deck.cards and not listed:
            # With no list, the cards are the list; but only once they are known to be all there.
            deck = self.with_identity(self._as_found(found))
            whole = check.counted == self.game.decks.size(deck.cards, self.catalog)
        comparison = compare(deck, found, self.game.decks, self.catalog, check.counted)
        if not whole:
            summary = f"{sum(deck.cards.values())} read, with no list: count the deck to finish"
            comparison = Comparison("incomplete", Counter(), Counter(), Counter(), summary)
        copies: list[Finding] = []
        if self.draft and entrant.seat and pool:
            cards = {x: self._as_pooled(card, pool) for x, card in check.labels.items()}
            copies += pools.copy_findings(self.draft, entrant.seat, cards, pool)
        return Assessed(deck, comparison, self.legality(deck, pool) if whole else None, copies)

    def _as_pooled(self, card: str, pool: Pool) -> Card:
        (same,) = self.game.decks.as_listed(Deck(cards=pool.cards), Counter([card]), self.catalog)
        return self.catalog.card(same)

    def _as_found(self, found: Counter[str]) -> Deck:
        identities = [card for card in found if self.catalog.card(card).is_identity]
        cards = {card: copies for card, copies in found.items() if card not in identities}
        return Deck(identity=next(iter(identities), None), cards=cards)

    def checklist(self, deck: Deck, found: Counter[str]) -> list[tuple[Card, int, int]]:
        """Each card with its copies listed and found: the identity, then by type and title."""
        listed, found = self.listed(deck), self.game.decks.as_listed(deck, found, self.catalog)
        return [(c, listed[c.id], found[c.id]) for c in self.catalog.in_order(listed + found)]

    def result(self, check: Check, judge: str, note: str) -> Result:
        if not judge.strip():
            raise InputError("Give the judge's name.")
        now = self.assess(check)
        return Result(
            time=datetime.datetime.now().astimezone().replace(microsecond=0),
            judge=judge.strip()[:80],
            note=note.strip()[:2000],
            verdict=now.comparison.verdict,
            summary=now.comparison.summary,
            legal=now.legal,
            findings=[f"{finding.message} {finding.advice}".strip() for finding in now.findings],
            rules_used=self.not_judged(now.deck) or self.rules_used(),
            lines=[(c.title, listed, n) for c, listed, n in self.checklist(now.deck, check.found)],
        )


def in_turn(entrant: Entrant) -> tuple[int, str, str]:
    """For sorting: by seat, then by name."""
    return entrant.seat or 0, entrant.player.casefold(), entrant.side


def _cards_known(draft: Draft, audience: Audience) -> list[Card]:
    """The table line also keeps the facts of each card that a seat has named or typed."""
    header = draft.header
    if audience == JUDGE:
        return list(header.cards.values())
    seat = audience.seat
    own = [*draft.seats[seat].cards, *pools.labelled_starter(draft, seat)] if seat else []
    ids = dict.fromkeys([*(card.id for card in header.listed_cards), *own])
    return [header.cards[card] for card in ids if card in header.cards]


def _draft_at(table: Table) -> Draft:
    draft = getattr(table.state, "draft", None)
    if not isinstance(draft, Draft):
        raise InputError("That kind of table gives no pools to check decks against.")
    return draft


def draft_event(store: Store, table_id: str) -> str:
    """Make sure that a draft has an event, with a deck for each seat and side. It has its id."""
    draft = _draft_at(store.tables.get(table_id))
    if len(store.decks.entrants.all(table_id)) < draft.size * len(draft.sides):
        rules = Rules(format=draft.header.format, on=datetime.date.today())
        event = DeckEvent(name=draft.header.name or "Draft", rules=rules, table_id=table_id)
        store.decks.events.add(None, event, table_id)
        for seat in draft.seats:
            for side in draft.sides:
                entrant = Entrant(player=draft.header.who(seat), side=side, seat=seat)
                store.decks.entrants.add(table_id, entrant, seat_deck_id(table_id, seat, side))
    return table_id


def seat_deck_id(table_id: str, seat: int, side: str) -> str:
    return f"{table_id}-{seat}-{side}"
