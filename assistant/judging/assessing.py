"""Checking the cards on the table against a list, and the result that a judge signs."""

import datetime
from collections import Counter
from dataclasses import dataclass

from assistant.cards.catalog import Card
from assistant.common.errors import InputError
from assistant.common.findings import Finding
from assistant.decks.checks import Check, Result
from assistant.decks.comparison import Comparison, compare
from assistant.decks.deck import Deck, Legality, Pool
from assistant.draft import pools
from assistant.judging.checker import DeckChecker
from assistant.judging.drafted import pool_of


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


def assess(checker: DeckChecker, check: Check, listed: bool = False) -> Assessed:
    """With `listed`, an empty list is judged as it is, and not replaced by the cards found."""
    deck_list, found, pool = check.deck_list, check.found, pool_of(checker, check.deck_list)
    deck, whole = checker.with_identity(deck_list.deck), True
    if not deck_list.deck.cards and not listed:
        # With no list, the cards are the list; but only once they are known to be all there.
        deck = checker.with_identity(_as_found(checker, found))
        whole = check.counted == checker.game.decks.size(deck.cards, checker.catalog)
    comparison = compare(deck, found, checker.game.decks, checker.catalog, check.counted)
    if not whole:
        summary = f"{sum(deck.cards.values())} read, with no list: count the deck to finish"
        comparison = Comparison("incomplete", Counter(), Counter(), Counter(), summary)
    copies: list[Finding] = []
    if checker.draft and deck_list.seat and pool:
        cards = {x: _as_pooled(checker, card, pool) for x, card in check.labels.items()}
        copies += pools.copy_findings(checker.draft, deck_list.seat, cards, pool)
    return Assessed(deck, comparison, checker.legality(deck, pool) if whole else None, copies)


def _as_pooled(checker: DeckChecker, card: str, pool: Pool) -> Card:
    (same,) = checker.game.decks.as_listed(Deck(cards=pool.cards), Counter([card]), checker.catalog)
    return checker.catalog.card(same)


def _as_found(checker: DeckChecker, found: Counter[str]) -> Deck:
    identities = [card for card in found if checker.catalog.card(card).is_identity]
    cards = {card: copies for card, copies in found.items() if card not in identities}
    return Deck(identity=next(iter(identities), None), cards=cards)


def checklist(checker: DeckChecker, deck: Deck, found: Counter[str]) -> list[tuple[Card, int, int]]:
    """Each card with its copies listed and found: the identity, then by type and title."""
    listed, found = checker.listed(deck), checker.game.decks.as_listed(deck, found, checker.catalog)
    return [(c, listed[c.id], found[c.id]) for c in checker.catalog.in_order(listed + found)]


def result_of(checker: DeckChecker, check: Check, judge: str, note: str) -> Result:
    if not judge.strip():
        raise InputError("Give the judge's name.")
    now = assess(checker, check)
    return Result(
        time=datetime.datetime.now().astimezone().replace(microsecond=0),
        judge=judge.strip()[:80],
        note=note.strip()[:2000],
        verdict=now.comparison.verdict,
        summary=now.comparison.summary,
        legal=now.legal,
        findings=[f"{finding.message} {finding.advice}".strip() for finding in now.findings],
        rules_used=checker.not_judged(now.deck) or checker.rules_used(),
        lines=[(c.title, listed, n) for c, listed, n in checklist(checker, now.deck, check.found)],
    )
