"""An event's lists: one for each player and side, each with its checks and its labels."""

from collections.abc import Sequence
from functools import cached_property

from assistant.common.errors import InputError
from assistant.decks.checks import Check, Entrant, Result
from assistant.decks.deck import Deck
from assistant.store.decks import Decks
from assistant.tournament.roster import name_key

KEPT_IDENTITY = "This list names no identity, so it has that of the list that it replaced."


def _place(entrant: Entrant) -> tuple[int | str, str]:
    return entrant.seat or name_key(entrant.player), entrant.side


def adds_nothing(new: Deck, old: Deck) -> bool:
    """Whether it is the same list again, which may since have been given its identity."""
    return old.has_the_cards_of(new.model_copy(update={"identity": new.identity or old.identity}))


def is_mostly(new: Deck, old: Deck) -> bool:
    """Whether it could be that list, mended."""
    shared = (new.everything & old.everything).total()
    return 2 * shared > max(new.everything.total(), old.everything.total())


class EventLists:
    """As they stood when first asked for, with the changes that were made through it."""

    def __init__(self, decks: Decks, event_id: str) -> None:
        self._decks, self._event_id = decks, event_id

    @cached_property
    def entrants(self) -> dict[str, Entrant]:
        return self._decks.entrants.all(self._event_id)

    @cached_property
    def checks(self) -> dict[str, Check]:
        return self._decks.checks.all(self._event_id)

    def find(self, player: str, side: str) -> str | None:
        place = name_key(player), side
        return next((key for key, x in self.entrants.items() if _place(x) == place), None)

    def list_of(self, check: Check) -> str | None:
        """A list that was removed and entered again has another id, so then the name decides."""
        if check.list_id in self.entrants:
            return check.list_id
        place = _place(check.entrant)
        return next((key for key, x in self.entrants.items() if _place(x) == place), None)

    @cached_property
    def _check_ids(self) -> dict[str | None, list[str]]:
        by_list: dict[str | None, list[str]] = {}
        for check_id, check in reversed(self.checks.items()):
            by_list.setdefault(self.list_of(check), []).append(check_id)
        return by_list

    def checks_of(self, key: str) -> dict[str, Check]:
        """Newest first, of every version of the list."""
        return {check_id: self.checks[check_id] for check_id in self._check_ids.get(key, ())}

    def current_checks(self, key: str) -> dict[str, Check]:
        """Newest first, of the list as it stands."""
        deck = self.entrants[key].deck
        return {
            k: c for k, c in self.checks_of(key).items() if c.entrant.deck.has_the_cards_of(deck)
        }

    def latest_result(self, key: str) -> Result | None:
        results = [check.result for check in self.current_checks(key).values() if check.result]
        return results[0] if results else None

    def changed_since(self, check: Check) -> Entrant | None:
        """The list as it stands, if that is not what the check was made against."""
        now = self.entrants.get(self.list_of(check) or "")
        return now if now and not now.deck.has_the_cards_of(check.entrant.deck) else None

    def add(self, entrant: Entrant) -> str:
        key = self._decks.entrants.add(self._event_id, entrant)
        self.entrants[key] = entrant
        return key

    def replace(self, key: str, deck: Deck, notes: Sequence[str], source: str = "") -> None:
        with self._decks.entrants.editing(key) as stored:
            old = stored.deck
            if old.identity and not deck.identity and is_mostly(deck, old):
                notes = notes if adds_nothing(deck, old) else [*notes, KEPT_IDENTITY]
                deck = deck.model_copy(update={"identity": old.identity})
            stored.deck, stored.notes, stored.labels, stored.source = deck, list(notes), {}, source
        self.entrants[key] = stored

    def rename(self, key: str, name: str) -> None:
        """Two lists with the same cards become one. Between others, a judge must choose."""
        entrant = self.entrants[key]
        twin = None if entrant.seat else self.find(name, entrant.side)
        other = self.entrants[twin] if twin and twin != key else None
        if other and not (
            adds_nothing(entrant.deck, other.deck) or adds_nothing(other.deck, entrant.deck)
        ):
            raise InputError(
                f"There is a list for {other.title} already, with other cards. Remove the one that "
                "won't be played first."
            )
        for check_id in [*self.checks_of(key), *(self.checks_of(twin) if twin and other else ())]:
            with self._decks.checks.editing(check_id) as check:
                check.list_id, check.entrant.player = key, name
        with self._decks.entrants.editing(key) as stored:
            stored.player = name
            if other:
                stored.deck = stored.deck if stored.deck.identity else other.deck
                stored.collection_id = other.collection_id or stored.collection_id
        self.entrants[key] = stored
        if twin and other:
            self._decks.entrants.remove(twin)
            del self.entrants[twin]
        for stale in ("checks", "_check_ids"):
            vars(self).pop(stale, None)

    def remove(self, key: str) -> None:
        """Its labels may be on the cards, so the event remembers whose they are."""
        entrant = self.entrants.pop(key)
        if entrant.collection_id is not None:
            with self._decks.events.editing(self._event_id) as event:
                event.removed.append(entrant)
        self._decks.entrants.remove(key)

    def labels_of(self, key: str) -> int | None:
        """The list's collection, or else that of the same list before it was removed."""
        entrant, in_use = self.entrants[key], {x.collection_id for x in self.entrants.values()}
        if entrant.collection_id is not None:
            return entrant.collection_id
        for old in reversed(self._decks.events.get(self._event_id)[1].removed):
            same_file = old.source == entrant.source != "" and adds_nothing(entrant.deck, old.deck)
            if old.collection_id not in in_use and (same_file or _place(old) == _place(entrant)):
                return old.collection_id
        return None
