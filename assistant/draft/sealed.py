"""Pools that are opened and kept, not drafted: what a showing of some of a seat's cards adds.

A title that is shown twice may be one card or two copies. That is settled before anything is
recorded, so here every bare card of a `pile` is a new copy.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal

from assistant.common import words
from assistant.draft.doubles import DoubleEntries
from assistant.draft.events import DraftSettings, OneCard, Pile
from assistant.draft.in_view import InView, ShownCard
from assistant.draft.state import Draft
from assistant.draft.takes import SeatPicks, TakenCard
from assistant.rules.formats import CameraRole, Outcome
from assistant.rules.log import Event, Header, Void

NOTHING_PASSED = DraftSettings(sides=[], boosters=1, registration="none")
ALL_NEW, SOME_AGAIN = "All of these are new", "Some were shown before"
MAY_BE_SHOWN_AGAIN = (
    "The pool has some of these titles already. Were any of these very cards shown before? "
    "If so, those titles are left out: show any other copies of them again, alone."
)


class Removed(OneCard):
    """Takes one bare card out of a pool, since undoing its pile would take out the rest too."""

    type: Literal["remove"] = "remove"


class Pools(Draft):
    """They are kept as a draft's are, so that decks are built and judged in the same way."""

    def __init__(self, header: Header, size: int) -> None:
        super().__init__(header, NOTHING_PASSED, size)
        self.shown_bare: set[TakenCard] = set()

    def _apply(self, number: int, event: Event) -> None:
        if isinstance(event, Pile) and event.cards:
            super()._apply(number, event.model_copy(update={"cards": []}))
            self.shown_bare.update(self.take(number, event, None, card) for card in event.cards)
        elif isinstance(event, Removed):
            seat = self.seats[event.seat]
            copies = [
                take for take in seat.typed if take.card == event.card and take in self.shown_bare
            ]
            self.seats[event.seat] = seat.without(copies[-1:])
        else:
            super()._apply(number, event)

    def typed_in(self, seat: SeatPicks, pile: Collection[str]) -> list[TakenCard]:
        return [take for take in super().typed_in(seat, pile) if take not in self.shown_bare]

    def doubles(self) -> DoubleEntries:
        """Of typed cards only: the camera has asked about the others."""
        return DoubleEntries(self.without({take: take for take in self.shown_bare}))


def removals(draft: Draft, seat: int, may_undo: Callable[[int], bool]) -> dict[str, dict[str, Any]]:
    """By card: the event that takes one copy with no label out of this pool, and nothing else."""
    own, found = draft.seats[seat], dict[str, Event]()
    cards_in = Counter(take.event for take in own.takes)
    for take in own.typed:
        if isinstance(draft, Pools) and take in draft.shown_bare:
            found[take.card or ""] = Removed(seat=seat, card=take.card)
        elif cards_in[take.event] == 1 and may_undo(take.event):
            found[take.card or ""] = Void(event=take.event)
    return {card: event.as_json() for card, event in found.items()}


def added_to_a_pool(pools: Pools, shown: InView, role: CameraRole) -> Outcome | None:
    """Any number of cards at a time."""
    if not shown.cards or pools.published:
        return None
    if len(shown.seats) != 1:
        question = f"{words.count(len(shown.cards), 'card')} in view. Whose?"
        return Outcome(
            shown.uses,
            None,
            f"{question} Tap the player, or lay one badge beside them.",
            _for(pools, shown),
        )
    (seat,) = shown.seats
    own, who = pools.seats[seat], pools.header.who(seat)
    cards = [one for one in shown.cards if one.label not in own.by_label]
    new, room = _surely_new(pools, seat, shown), pools.pool_size - len(own.takes)
    if room <= 0 and shown.has_bare_cards and not role.seat:
        # Anyone can lay this badge beside a picture of a card, so the reply is always the same.
        question = f"The pool of {who} is whole. Ignore these, unless it lacks some of them."
        return Outcome.unless_asked(shown.uses, _pile(seat, new), question, "Add any that it lacks")
    if len(new) >= room:  # so the others must have been shown before
        cards = new
    # A seat's own phone isn't told what the other pools hold.
    if not role.seat and any(one.label in pools.takers for one in cards):
        question = "Some of these cards are in another seat's pool. Add them to this one too?"
    elif len(cards) > len(new):
        answers = {ALL_NEW: _pile(seat, cards), SOME_AGAIN: _pile(seat, new)}
        return Outcome(shown.uses, question=MAY_BE_SHOWN_AGAIN, answers=answers)
    elif cards and len(cards) > room:
        question = f"That makes more than {pools.pool_size} cards. Are they all this seat's?"
    else:
        return Outcome(shown.uses, _pile(seat, cards) if cards else None)
    return Outcome(shown.uses, question=question, answers={who: _pile(seat, cards)})


def _for(pools: Pools, shown: InView) -> dict[str, Event]:
    """The same answers whatever the pools hold, or a picture of a card would tell who has one."""
    answers: dict[str, Event] = {}
    for seat in sorted(shown.seats or pools.seats):
        who, takes = pools.header.who(seat), pools.seats[seat].takes
        if (shown.has_bare_cards and takes) or not pools.shown_bare.isdisjoint(takes):
            answers[f"{who}. {ALL_NEW}"] = _pile(seat, shown.cards)
            answers[f"{who}. {SOME_AGAIN}"] = _pile(seat, _surely_new(pools, seat, shown))
        else:
            answers[who] = _pile(seat, shown.cards)
    return answers


def _surely_new(pools: Pools, seat: int, shown: InView) -> list[ShownCard]:
    """The cards that can be none of those in the pool, less any that lie beside them."""
    own, labels = pools.seats[seat], {one.label for one in (*shown.cards, *shown.counted)}
    beside = Counter[str | None](
        x.card.id for x in shown.counted if x.card and x.label not in own.by_label
    )
    # A label may have gone unread, now or then.
    unplaced = Counter(t.card for t in own.takes if not t.label or t.label not in labels) - beside
    bare = Counter(take.card for take in own.typed if take in pools.shown_bare) - beside
    new = []
    for one in sorted(shown.cards, key=lambda one: not one.label):
        card = one.card.id if one.card else None
        if one.label in own.by_label:
            continue
        if (bare if one.label else unplaced)[card] > 0:
            bare[card] -= 1
            unplaced[card] -= 1
        else:
            new.append(one)
    return new


def _pile(seat: int, cards: Sequence[ShownCard]) -> Event:
    bare = [one.bare for one in cards if one.bare]
    return Pile(seat=seat, labels=[one.label for one in cards if one.label], cards=bare)
