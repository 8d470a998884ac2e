"""Checking the cards on the table against a list, and the result that a judge signs."""

import datetime
from collections import Counter
from dataclasses import dataclass

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.findings import Finding
from assistant.decks.checks import Check, Result
from assistant.decks.comparison import Comparison, compare
from assistant.decks.deck import Deck, Legality, Pool
from assistant.decks.tally import Doubt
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
    questions: list[Doubt]  # for the judge to answer, in turn
    unknown: int  # cards that were seen, and that neither a name nor a tap accounts for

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
    deck, whole, rules = checker.with_identity(deck_list.deck), True, checker.game.decks
    has_list = bool(deck_list.deck.cards) or listed
    if not has_list:
        # With no list, the cards are the list; but only once they are known to be all there.
        deck = checker.with_identity(_as_found(checker, found))
        whole = check.counted == rules.size(deck.cards, checker.catalog)
    comparison = compare(deck, found, rules, checker.catalog, check.counted)
    tally = check.tally
    questions, unknown = tally.questions, tally.unknown
    if comparison.verdict == "matches" and (has_list or check.counted):
        by_labels = compare(deck, Counter(check.labels.values()), rules, checker.catalog)
        questions, unknown = _left_open(check, is_labelled=by_labels.verdict == "matches")
    if unsettled := _unsettled(questions, unknown):
        comparison = compare(deck, found, rules, checker.catalog, check.counted, unsettled)
    if not whole:
        read = f"{rules.size(deck.cards, checker.catalog)} read, with no list"
        summary = ", ".join([f"{read}: count the deck to finish", *unsettled])
        comparison = Comparison("incomplete", Counter(), Counter(), Counter(), summary)
    copies: list[Finding] = []
    if checker.draft and deck_list.seat and pool:
        cards = {x: _as_pooled(checker, card, pool) for x, card in check.labels.items()}
        copies += pools.copy_findings(checker.draft, deck_list.seat, cards, pool)
    legality = checker.legality(deck, pool) if whole else None
    return Assessed(deck, comparison, legality, copies, questions, unknown)


def _left_open(check: Check, is_labelled: bool) -> tuple[list[Doubt], int]:
    """The questions and unknown cards that could be extras, once every listed card is found."""
    tally = check.tally
    if check.counted or (is_labelled and not tally.has_bare_card):
        return [], 0
    # Half of the deck over again is a second photo of it, and not a second half.
    questions = [x for x in tally.questions if 2 * x.unsure.total() < check.found.total()]
    # With more taps than unknown cards, every tap may be for a card that no picture shows.
    return questions, 0 if tally.unknown == sum(check.taps.values()) else tally.unknown


def _unsettled(questions: list[Doubt], unknown: int) -> list[str]:
    unsure = sum(doubt.unsure.total() for doubt in questions)
    parts = (unknown, "seen but not known"), (unsure, "perhaps seen twice")
    return [f"{words.count(number, 'card')} {state}" for number, state in parts if number]


def _as_pooled(checker: DeckChecker, card: str, pool: Pool) -> Card:
    (same,) = checker.game.decks.as_listed(Deck(cards=pool.cards), Counter([card]), checker.catalog)
    return checker.catalog.card(same)


def _as_found(checker: DeckChecker, found: Counter[str]) -> Deck:
    identities = [card for card in found if checker.catalog.card(card).is_identity]
    cards = {card: copies for card, copies in found.items() if card not in identities}
    return Deck(identity=next(iter(identities), None), cards=cards)


def as_a_list(checker: DeckChecker, check: Check) -> Deck:
    """The cards that were found. One too few or too many would make an honest deck illegal."""
    catalog, found, side = checker.catalog, check.found, check.deck_list.side
    deck = _as_found(checker, found)
    size = checker.game.decks.size(deck.cards, catalog)
    identities = Counter({card: 1 for card in found if catalog.card(card).is_identity})
    if not check.counted:
        raise InputError("Count the deck first, and type the number.")
    if check.counted != size:
        raise InputError(
            f"You counted {check.counted} cards, but {size} were read. Tap any unknown card, "
            "answer any question, or add the rest by title."
        )
    if len(identities) > 1:
        raise InputError(f"A list has one identity, but {catalog.named(identities)} were read.")
    if checker.lacks_identity(deck):
        raise InputError("The identity was not read. Show it too, or add it by title.")
    if side and checker.side_of(deck) != side:
        raise InputError(f"This is no {side.title()} deck. Start again from the event's page.")
    return deck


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
