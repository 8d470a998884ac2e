"""An event's lists: one for each player and side, each with its checks and its labels."""

from collections.abc import Sequence
from functools import cached_property

from assistant.common.names import name_key
from assistant.decks.checks import Check, DeckList, Result
from assistant.decks.deck import Deck
from assistant.decks.versions import adds_nothing, is_mostly
from assistant.judging.checker import DeckChecker
from assistant.store.decks import Decks

KEPT_IDENTITY = "This list names no identity, so it has that of the list that it replaced."


def in_turn(deck_list: DeckList) -> tuple[int, str, str]:
    """For sorting: by seat, then by name."""
    return deck_list.seat or 0, deck_list.player.casefold(), deck_list.side


class EventLists:
    """As they stood when first asked for, with the changes that were made through it."""

    def __init__(self, decks: Decks, event_id: str) -> None:
        self._decks, self._event_id = decks, event_id

    @cached_property
    def current(self) -> dict[str, DeckList]:
        return self._decks.lists.all(self._event_id)

    @cached_property
    def waiting(self) -> dict[str, DeckList]:
        return self._decks.waiting.all(self._event_id)

    @cached_property
    def checks(self) -> dict[str, Check]:
        return self._decks.checks.all(self._event_id)

    def find(self, player: str, side: str) -> str | None:
        """The list of the player with this name, however it is typed."""
        lists = ((key, x) for key, x in self.current.items() if x.side == side and not x.seat)
        return next((key for key, x in lists if name_key(x.player) == name_key(player)), None)

    @cached_property
    def _by_list(self) -> dict[str | None, dict[str, Check]]:
        by_list: dict[str | None, dict[str, Check]] = {}
        for check_id, check in reversed(self.checks.items()):
            by_list.setdefault(check.list_id, {})[check_id] = check
        return by_list

    def checks_of(self, key: str) -> dict[str, Check]:
        """Newest first, of every version of the list."""
        return self._by_list.get(key, {})

    def current_checks(self, key: str) -> dict[str, Check]:
        """Newest first, of the list as it stands."""
        deck = self.current[key].deck
        return {
            k: c for k, c in self.checks_of(key).items() if c.deck_list.deck.has_the_cards_of(deck)
        }

    def latest_result(self, key: str) -> Result | None:
        results = [check.result for check in self.current_checks(key).values() if check.result]
        return results[0] if results else None

    def changed_since(self, check: Check) -> DeckList | None:
        """The list as it stands, if that is not what the check was made against."""
        now = self.current.get(check.list_id or "")
        return now if now and not now.deck.has_the_cards_of(check.deck_list.deck) else None

    def next_to_check(self, checker: DeckChecker, check: Check) -> tuple[str, DeckList] | None:
        """The same player's other deck, or the next player's. Not one that a judge has begun."""
        after = check.deck_list
        unchecked = (
            (key, other)
            for key, other in self.current.items()
            if key != check.list_id and checker.can_be_checked(other)
            if not any(c.result or c.found for c in self.current_checks(key).values())
        )

        def turn(other: DeckList) -> tuple[object, ...]:
            return other.player != after.player, in_turn(other) < in_turn(after), in_turn(other)

        return min(unchecked, key=lambda pair: turn(pair[1]), default=None)

    def add(self, deck_list: DeckList) -> str:
        key = self._decks.lists.add(self._event_id, deck_list)
        self.current[key] = self._decks.lists.get(key)[1]  # now with its player's id
        return key

    def replace(self, key: str, deck: Deck, notes: Sequence[str], source: str = "") -> None:
        with self._decks.lists.editing(key) as stored:
            old = stored.deck
            if old.identity and not deck.identity and is_mostly(deck, old):
                notes = notes if adds_nothing(deck, old) else [*notes, KEPT_IDENTITY]
                deck = deck.model_copy(update={"identity": old.identity})
            stored.deck, stored.notes, stored.labels, stored.source = deck, list(notes), {}, source
        self.current[key] = stored

    def claim_labels(self, key: str) -> int | None:
        """The list's collection. Without one, it takes that of its removed earlier self."""
        own = self.current[key]
        if own.collection_id:
            return own.collection_id
        for old_key, old in reversed(self._decks.removed.all(self._event_id).items()):
            same_file = old.source == own.source != "" and adds_nothing(own.deck, old.deck)
            if old.collection_id and (same_file or old.title == own.title):
                with self._decks.lists.editing(key) as stored:
                    stored.collection_id = old.collection_id
                with self._decks.removed.editing(old_key) as stored:
                    stored.collection_id = None  # or its player would get them too, on returning
                return old.collection_id
        return None
