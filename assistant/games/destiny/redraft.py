"""The redraft: after the games, players take turns choosing from the rares and legendaries."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from assistant.common import words
from assistant.common.findings import Finding
from assistant.draft.state import Draft
from assistant.games.destiny import cards
from assistant.games.destiny.events import Claim


def order_by_wins(wins: Mapping[int, int], rng: random.Random) -> list[int]:
    """Most wins first. Those who are level are drawn at random."""
    return sorted(rng.sample(list(wins), len(wins)), key=lambda seat: -wins[seat])


@dataclass(frozen=True)
class Choice:
    event: int
    seat: int
    label: str | None
    card: str | None  # None unless it is known to be rare or legendary, and so is on show


class Redraft:
    """The cards are laid out faceup, so they are public. Who drafted each is not."""

    def __init__(
        self, draft: Draft, order: Sequence[int], claims: Sequence[tuple[int, Claim]]
    ) -> None:
        self._header, self.order = draft.header, list(order)
        pools = [seat.cards for seat in draft.seats.values()]
        self.left = Counter(card for pool in pools for card in pool if self._belongs(card))
        self.unknown = sum(max(0, draft.pool_size - len(pool)) for pool in pools)
        self.choices: list[Choice] = []
        self._turn = 0
        self._passed_over: list[tuple[int, Choice]] = []
        self._doubts: list[Finding] = []
        for number, claim in claims:
            self._claim(number, claim)

    @property
    def due(self) -> int | None:
        """Whose turn it is. Picks that went unrecorded may hide more cards than are listed."""
        return self.order[self._turn % len(self.order)] if self.left or self.unknown else None

    def holder(self, label: str) -> int | None:
        return next((choice.seat for choice in self.choices if choice.label == label), None)

    def may_repeat_a_tap(self, claim: Claim) -> bool:
        """Whether its seat chose that title with no label, and others have chosen since."""
        tap = claim.seat, None, self.shown(claim)
        return bool(tap[2]) and any((c.seat, c.label, c.card) == tap for c in self.choices[:-1])

    def doubt_about_bare(self, seat: int, card: str) -> str:
        """What to ask of a card with no label, which may only be lying in view."""
        if any((choice.seat, choice.card) == (seat, card) for choice in self.choices):
            return "This seat has chosen a card like this. Ignore it if this is the same one."
        if not (self.left[card] or self.unknown):
            return "That card is not among those that are left."
        return "" if seat == self.due else "It is not this seat's turn."

    def shown(self, claim: Claim) -> str | None:
        """The claim's card, if anyone may know it."""
        card = self._header.card_id_in(claim)
        return card if card and self._belongs(card) else None

    def _belongs(self, card: str) -> bool:
        return cards.is_rare_or_legendary(self._header.card(card))

    def _claim(self, number: int, claim: Claim) -> None:
        holder = self.holder(claim.label) if claim.label else None
        if holder == claim.seat:
            return  # showing a card again changes nothing
        choice = Choice(number, claim.seat, claim.label, self.shown(claim))
        card, who = self._header.card_id_in(claim), self._header.who
        last = self.choices[-1] if self.choices else None
        if last and choice.label and (last.seat, last.label, last.card) == (claim.seat, None, card):
            self.choices[-1] = replace(last, label=choice.label)  # tapped, and then read after all
            return
        if holder:
            self._doubt(choice, "redraft-twice", f"a card that {who(holder)} has chosen already")
        elif choice.card and self.left[choice.card]:
            self.left -= Counter([choice.card])
        elif card and not choice.card and self._header.card(card).facts:
            self._doubt(choice, "not-in-redraft", "a card that is neither rare nor legendary")
        elif self.unknown or not card:
            self.unknown = max(0, self.unknown - 1)
        else:
            self._doubt(choice, "not-in-redraft", "a card that was not among those left")
        self.choices.append(choice)
        self._take_turn(choice)

    def _take_turn(self, choice: Choice) -> None:
        """A choice by a seat that was passed over is its missing scan, arriving late."""
        size = len(self.order)
        ahead = (self.order.index(choice.seat) - self._turn) % size
        owed = next((pair for pair in self._passed_over if pair[0] == choice.seat), None)
        if ahead and owed:
            self._passed_over.remove(owed)
            return
        self._passed_over += [(self.order[(self._turn + n) % size], choice) for n in range(ahead)]
        self._turn += ahead + 1

    def _doubt(self, choice: Choice, code: str, what: str) -> None:
        message = f"Redraft: {self._header.who(choice.seat)} chose {what}."
        self._doubts.append(self._warning(choice, code, message, "Put it back, and undo it."))

    def _warning(self, choice: Choice, code: str, message: str, advice: str) -> Finding:
        key = str(sum(other.event < choice.event for other in self.choices) + 1)
        return Finding(
            code, "warning", message, advice, (choice.seat,), event=choice.event, key=key
        )

    def findings(self) -> Iterator[Finding]:
        """A lost scan looks just like a jumped turn, so none of these is a violation."""
        yield from self._doubts
        who = self._header.who
        for choice in dict.fromkeys(choice for _, choice in self._passed_over):
            skipped = words.join(who(seat) for seat, by in self._passed_over if by == choice)
            yield self._warning(
                choice,
                "redraft-turn",
                f"Redraft: {who(choice.seat)} chose with no choice recorded for {skipped}.",
                "If a choice went unscanned, record it now. Otherwise put the card back, and undo.",
            )

    def as_json(self) -> dict[str, Any]:
        def legendaries_first(card_id: str) -> tuple[bool, tuple[int, str], str]:
            card = self._header.card(card_id)
            return card.facts["rarity_code"] != cards.LEGENDARY, cards.sort_key(card), card_id

        return {
            "order": self.order,
            "due": self.due,
            "left": sorted(self.left.elements(), key=legendaries_first),
            "unknown": self.unknown,
            "chosen": [{"seat": choice.seat, "card": choice.card} for choice in self.choices],
        }
