"""Each player's registered decks. They are kept in deck events: a pod's, or the tournament's."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from assistant.cards.catalog import Card
from assistant.common.errors import InputError
from assistant.decks.checks import Entrant, Result
from assistant.decks.deck import Legality
from assistant.decks.lists import read_lists
from assistant.judging.checker import DeckChecker
from assistant.judging.registered import EventLists, adds_nothing
from assistant.store import Store
from assistant.store.hub import decks_topic
from assistant.tournament.model import Player, Tournament
from assistant.tournament.roster import name_key


@dataclass(frozen=True)
class Registered:
    key: str
    entrant: Entrant
    checker: DeckChecker
    checked: Result | None  # the latest check of the list as it stands

    @cached_property
    def legality(self) -> Legality | None:
        deck = self.entrant.deck
        return self.checker.legality(deck, self.checker.pool(self.entrant)) if deck.cards else None

    @property
    def identity(self) -> Card | None:
        """A drafter who has chosen none has the usual one."""
        checker, deck = self.checker, self.entrant.deck
        if deck.identity:
            return checker.catalog.card(deck.identity)
        cube = checker.draft.header.listed_cards if checker.draft else ()
        return next(
            iter(checker.identities([c for c in cube if c.side == self.entrant.side])), None
        )


def _owner(entrant: Entrant) -> int | str:
    return entrant.seat or name_key(entrant.player)


def _clashes(decks: list[Registered]) -> list[str]:
    """The sides for which two of these lists have different cards."""
    pairs = combinations((deck.entrant for deck in decks), 2)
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
        self._by_owner: dict[tuple[str | None, int | str], list[Registered]] = {}
        for event_id in self.events:
            event = store.decks.events.find(event_id)
            if event and (not event.table_id or store.tables.find(event.table_id)):
                self._read(event_id, DeckChecker(store, event))

    def _read(self, event_id: str, checker: DeckChecker) -> None:
        if event_id == self._tournament.deck_event:
            self.checker = checker
        lists = EventLists(self._store.decks, event_id)
        for key, entrant in lists.entrants.items():
            deck = Registered(key, entrant, checker, lists.latest_result(key))
            self._by_owner.setdefault((event_id, _owner(entrant)), []).append(deck)

    def _under(self, name: str) -> list[Registered]:
        return self._by_owner.get((self._tournament.deck_event, name_key(name)), [])

    def sides_with_two_lists(self, player: Player) -> list[str]:
        """Data from an earlier release may hold them. Neither is used until a judge chooses."""
        return _clashes(self._under(player.name))

    def _lists_of(self, player: Player) -> dict[str, Registered]:
        unsure = self.sides_with_two_lists(player)
        return {d.entrant.side: d for d in self._under(player.name) if d.entrant.side not in unsure}

    def _drafted(self, player: Player) -> list[Registered]:
        seat = player.seat
        return self._by_owner.get((seat.table_id, seat.number), []) if seat else []

    def of(self, player: Player) -> dict[str, Registered]:
        """By side."""
        drafted = {deck.entrant.side: deck for deck in self._drafted(player)}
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
        """The names on registered lists that no player has."""
        signed_up = {name_key(player.name) for player in self._tournament.players.values()}
        return [
            decks[0].entrant.player
            for (event_id, owner), decks in self._by_owner.items()
            if event_id == self._tournament.deck_event and owner not in signed_up
        ]

    def require_one_list_a_side(self, old_name: str, player: Player) -> None:
        """Before a rename is stored: there may be lists under both names."""
        if name_key(old_name) == name_key(player.name):
            return
        for side in _clashes(self._under(old_name) + self._under(player.name)):
            raise InputError(
                f"{player.name} would have two different {f'{side.title()} lists'.strip()}. "
                "Under Deck lists and checks, remove the one that won't be played."
            )

    def follow_rename(self, old_name: str, player: Player) -> None:
        """A player's lists and checks go with them."""
        if event_id := self._tournament.deck_event:
            lists = EventLists(self._store.decks, event_id)
            for deck in self._under(old_name):
                if deck.key in lists.entrants:  # unless it has been merged with its twin
                    lists.rename(deck.key, player.name)
        if (seat := player.seat) and (drafted := self._drafted(player)):
            seated = self._store.tables.get(seat.table_id).state.header.who(seat.number)
            for deck in drafted:
                EventLists(self._store.decks, seat.table_id).rename(deck.key, seated)

    def give_identities(self, player: Player, changed: Collection[str] = ()) -> None:
        """The identities under the player's details go into each list that names none, as some
        sites' exports don't, and into the lists of the `changed` sides.
        """
        for side, deck in self._lists_of(player).items():
            card = deck.checker.catalog.find(player.identities.get(side, ""))
            wanted = side in changed or not deck.entrant.deck.identity
            if wanted and card and card.is_identity and card.side == side:
                with self._store.decks.entrants.editing(deck.key) as entrant:
                    entrant.deck = entrant.deck.model_copy(update={"identity": card.id})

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
            if old := [d.key for d in self._under(player.name) if d.entrant.side == side]:
                lists.replace(old.pop(), deck, notes)
                for key in old:
                    lists.remove(key)
            else:
                lists.add(Entrant(player=player.name, side=side, deck=deck, notes=notes))
        return list(by_side)
