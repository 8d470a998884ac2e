"""What judges keep: an event's lists, and each check of a deck against its list."""

import datetime
from collections import Counter

from pydantic import BaseModel

from assistant.common.errors import InputError
from assistant.decks.comparison import Verdict
from assistant.decks.deck import Deck, Rules


class DeckList(BaseModel):
    """One player's deck, for one side if the game has sides."""

    player: str  # their name. To change it, give the list to another player in the store
    player_id: str | None = None  # once it is stored; a drafted deck has its seat instead
    side: str = ""
    seat: int | None = None
    deck: Deck = Deck()
    notes: list[str] = []  # from reading the list
    labels: dict[str, str] = {}  # card ids by payload, scanned while building it
    collection_id: int | None = None  # of the labels that were made for it
    source: str = ""  # the file or link that it came from, to know it when it is sent again

    @property
    def title(self) -> str:
        return f"{self.player}, {self.side.title()}" if self.side else self.player


class DeckEvent(BaseModel):
    name: str
    rules: Rules
    table_id: str | None = None  # the draft that its pools come from


class Result(BaseModel):
    """In words, so that it reads the same after the cards or the list have changed."""

    time: datetime.datetime
    judge: str
    note: str
    verdict: Verdict
    summary: str
    legal: bool | None  # None if there was no whole list to judge
    findings: list[str]
    rules_used: str
    lines: list[tuple[str, int, int]]  # title, listed, found


class Check(BaseModel):
    deck_list: DeckList  # as it stood when the check began
    list_id: str | None = None  # a check by command is never stored, and has none
    labels: dict[str, str] = {}  # card ids by payload; so each copy counts once
    taps: dict[str, int] = {}  # copies that the judge found by eye
    ignored: list[str] = []  # labels that the judge took off, which must not come back
    counted: int | None = None
    result: Result | None = None

    @property
    def found(self) -> Counter[str]:
        return Counter(self.labels.values()) + Counter(self.taps)

    def scan(self, labels: dict[str, str]) -> None:
        for payload, card in labels.items():
            if payload not in self.labels and payload not in self.ignored:
                self.labels[payload] = card
                # It may be the very copy that was tapped. At worst this leaves one unread.
                if self.taps.get(card):
                    self.taps[card] -= 1

    def tap(self, card: str, copies: int) -> None:
        """Add copies, or with -1 take one off: a tapped one first."""
        if copies >= 0 or self.taps.get(card):
            self.taps[card] = self.taps.get(card, 0) + copies
        elif scanned := [payload for payload, other in self.labels.items() if other == card]:
            del self.labels[scanned[-1]]
            self.ignored.append(scanned[-1])

    def require_open(self) -> None:
        if self.result:
            raise InputError("This check is finished. Start another to check the deck again.")
