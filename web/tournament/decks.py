"""Each player's registered decks. They are kept in deck events: a pod's, or the tournament's."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from assistant.cards.catalog import Card
from assistant.common.errors import InputError
from assistant.decks.checks import DeckList, Result
from assistant.decks.deck import Legality
from assistant.decks.lists import read_lists
from assistant.decks.versions import adds_nothing
from assistant.judging.checker import DeckChecker
from assistant.judging.drafted import pool_of
from assistant.judging.registered import EventLists
from assistant.store import Store
from assistant.store.hub import decks_topic
from assistant.tournament.model import Player, Tournament


@dataclass(frozen=True)
class Registered:
    key: str
    deck_list: DeckList
    checker: DeckChecker
    checked: Result | None  # the latest check of the list as it stands

    @cached_property
    def legality(self) -> Legality | None:
        deck = self.deck_list.deck
        return (
            self.checker.legality(deck, pool_of(self.checker, self.deck_list))
            if deck.cards
            else None
        )

    @property
    def identity(self) -> Card | None:
        """A drafter who has chosen none has the usual one."""
        checker, deck = self.checker, self.deck_list.deck
        if deck.identity:
            return checker.catalog.card(deck.identity)
        cube = checker.draft.header.listed_cards if checker.draft else ()
        return next(
            iter(checker.identities([c for c in cube if c.side == self.deck_list.side])), None
        )


def _clashes(decks: list[Registered]) -> list[str]:
    """The sides for which two of these lists have different cards."""
    pairs = combinations((deck.deck_list for deck in decks), 2)
    return sorted(
        {
            a.side
            for a, b in pairs
            if a.side == b.side
            and not (adds_nothing(a.deck, b.deck) or adds_nothing(b.deck, a.deck))
        }
    )


class Decks:
    def __init__(self, store: Store, tournament: Tournament) -> None:
        self._store, self._tournament = store, tournament
        self.events = [*filter(None, [tournament.deck_event]), *tournament.pods]
        self.topics = [decks_topic(event_id) for event_id in self.events]
        self.checker: DeckChecker | None = None  # of the registered lists
        self._by_owner: dict[tuple[str | None, int | str | None], list[Registered]] = {}
        for event_id in self.events:
            event = store.decks.events.find(event_id)
            if event and (not event.table_id or store.tables.find(event.table_id)):
                self._read(event_id, DeckChecker(store, event))

    def _read(self, event_id: str, checker: DeckChecker) -> None:
        if event_id == self._tournament.deck_event:
            self.checker = checker
        lists = EventLists(self._store.decks, event_id)
        for key, deck_list in lists.current.items():
            deck = Registered(key, deck_list, checker, lists.latest_result(key))
            owner = deck_list.seat or deck_list.player_id
            self._by_owner.setdefault((event_id, owner), []).append(deck)

    def _registered(self, player: Player) -> list[Registered]:
        return self._by_owner.get((self._tournament.deck_event, player.player_id), [])

    def sides_with_two_lists(self, player: Player) -> list[str]:
        """Data from an earlier release may hold them. Neither is used until a judge chooses."""
        return _clashes(self._registered(player))

    def _lists_of(self, player: Player) -> dict[str, Registered]:
        unsure = self.sides_with_two_lists(player)
        return {
            d.deck_list.side: d for d in self._registered(player) if d.deck_list.side not in unsure
        }

    def _drafted(self, player: Player) -> list[Registered]:
        seat = player.seat
        return self._by_owner.get((seat.table_id, seat.number), []) if seat else []

    def of(self, player: Player) -> dict[str, Registered]:
        """By side."""
        drafted = {deck.deck_list.side: deck for deck in self._drafted(player)}
        return dict(sorted((self._lists_of(player) | drafted).items()))

    def identities(self, player: Player) -> dict[str, str]:
        """Titles by side. A registered deck's outranks one that was typed or imported."""
        registered = {side: deck.identity for side, deck in self.of(player).items()}
        return player.identities | {side: card.title for side, card in registered.items() if card}

    def without_identity(self) -> list[tuple[Player, list[str]]]:
        """Each player who lacks one, with those sides."""
        sides, lacking = self._tournament.rules.sides or (), []
        for player in self._tournament.players.values():
            known = self.identities(player)
            if missing := [side for side in sides if not known.get(side)]:
                lacking.append((player, missing))
        return lacking

    @property
    def strays(self) -> list[str]:
        """The names of those who have a list, but have not entered the tournament."""
        signed_up = {player.player_id for player in self._tournament.players.values()}
        return [
            decks[0].deck_list.player
            for (event_id, owner), decks in self._by_owner.items()
            if event_id == self._tournament.deck_event and owner not in signed_up
        ]

    def give_identities(self, player: Player, changed: Collection[str] = ()) -> None:
        """The identities under the player's details go into each list that names none, as some
        sites' exports don't, and into the lists of the `changed` sides.
        """
        for side, deck in self._lists_of(player).items():
            card = deck.checker.catalog.find(player.identities.get(side, ""))
            wanted = side in changed or not deck.deck_list.deck.identity
            if wanted and card and card.is_identity and card.side == side:
                with self._store.decks.lists.editing(deck.key) as deck_list:
                    deck_list.deck = deck_list.deck.model_copy(update={"identity": card.id})

    def register(self, player: Player, files: list[tuple[bytes, str]]) -> list[str]:
        """The lists are this player's, whatever name they bear. Gives their sides."""
        event_id, checker = self._tournament.deck_event, self.checker
        if event_id is None or checker is None:
            raise InputError("This tournament takes no deck lists.")
        lists, by_side = EventLists(self._store.decks, event_id), {}
        for data, source in files:
            for listed in read_lists(data, source, checker.catalog, checker.game.list_words):
                if listed.problems:
                    raise InputError(*listed.problems)
                if listed.counts:
                    side = checker.side_of(listed.as_deck())
                    if side in by_side:
                        raise InputError(f"{source}: send one list for each deck.")
                    by_side[side] = listed
        for side, listed in by_side.items():
            deck, notes = listed.as_deck(), listed.notes
            if old := [d.key for d in self._registered(player) if d.deck_list.side == side]:
                lists.replace(old.pop(), deck, notes)
                for key in old:
                    self._store.decks.lists.remove(key)
            else:
                lists.add(DeckList(player=player.name, side=side, deck=deck, notes=notes))
        return list(by_side)
