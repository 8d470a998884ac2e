"""Each player's registered decks. They are kept in deck events: a pod's, or the tournament's."""

from collections.abc import Collection
from itertools import combinations

from assistant.common.errors import InputError
from assistant.decks.checks import DeckList
from assistant.decks.lists import read_lists
from assistant.decks.versions import adds_nothing
from assistant.judging.checker import DeckChecker
from assistant.store.hub import decks_topic
from assistant.tournament.model import Player, Tournament
from web.common.live import follow
from web.common.services import services
from web.decks.events import Registered, lists_of


class Decks:
    """A page that reads them is drawn again when they change."""

    def __init__(self, tournament: Tournament) -> None:
        store, self._tournament = services().store, tournament
        events = [*filter(None, [tournament.deck_event]), *tournament.pods]
        follow(*map(decks_topic, events))
        self.checker: DeckChecker | None = None  # of the registered lists
        self._by_owner: dict[tuple[str | None, int | str | None], list[Registered]] = {}
        for event_id in events:
            event = store.decks.events.find(event_id)
            if not event or (event.table_id and not store.tables.find(event.table_id)):
                continue
            checker = DeckChecker(store, event)
            if event_id == tournament.deck_event:
                self.checker = checker
            for deck in Registered.all(checker, lists_of(event_id)):
                owner = deck.deck_list.seat or deck.deck_list.player_id
                self._by_owner.setdefault((event_id, owner), []).append(deck)

    def _registered(self, player: Player) -> list[Registered]:
        return self._by_owner.get((self._tournament.deck_event, player.player_id), [])

    def sides_with_two_lists(self, player: Player) -> list[str]:
        """Data from an earlier release may hold them. Neither is used until a judge chooses."""
        sides = set()
        for one, other in combinations(self._registered(player), 2):
            side, a, b = one.deck_list.side, one.deck_list.deck, other.deck_list.deck
            if side == other.deck_list.side and not (adds_nothing(a, b) or adds_nothing(b, a)):
                sides.add(side)
        return sorted(sides)

    def _usable(self, player: Player) -> dict[str, Registered]:
        unsure = self.sides_with_two_lists(player)
        return {
            d.deck_list.side: d for d in self._registered(player) if d.deck_list.side not in unsure
        }

    def of(self, player: Player) -> dict[str, Registered]:
        """By side. A deck that was built at their pod outranks a registered list."""
        decks, seat = self._usable(player), player.seat
        for drafted in self._by_owner.get((seat.table_id, seat.number), []) if seat else ():
            decks[drafted.deck_list.side] = drafted
        return dict(sorted(decks.items()))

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
        for side, deck in self._usable(player).items():
            card = deck.checker.catalog.find(player.identities.get(side, ""))
            wanted = side in changed or not deck.deck_list.deck.identity
            if wanted and card and card.is_identity and card.side == side:
                with services().store.decks.lists.editing(deck.key) as deck_list:
                    deck_list.deck = deck_list.deck.model_copy(update={"identity": card.id})

    def register(self, player: Player, files: list[tuple[bytes, str]]) -> list[str]:
        """The lists are this player's, whatever name they bear. Gives their sides."""
        event_id, checker = self._tournament.deck_event, self.checker
        if event_id is None or checker is None:
            raise InputError("This tournament takes no deck lists.")
        lists, by_side = lists_of(event_id), {}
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
                    services().store.decks.lists.remove(key)
            else:
                lists.add(DeckList(player=player.name, side=side, deck=deck, notes=notes))
        return list(by_side)
