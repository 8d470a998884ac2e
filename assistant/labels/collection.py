"""A collection: a cube or a set of starters, with one label for each physical copy."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from assistant.cards.catalog import Card
from assistant.common import words
from assistant.common.errors import InputError, explained
from assistant.common.fields import MAX_NAME_LENGTH, Number
from assistant.common.files import csv_text, parse_json, text_of
from assistant.labels.payloads import (
    MAX_SEATS,
    is_blank,
    is_card_label,
    new_card_label,
    short_number,
)

FORMAT = 1


class Label(BaseModel):
    """`number` is its place in the print run, and never changes."""

    model_config = ConfigDict(frozen=True)

    number: Annotated[Number, Field(le=10**6)]
    payload: str
    card: str
    seat: Annotated[Number, Field(le=MAX_SEATS)] | None = None
    retired: bool = False


class Collection(BaseModel):
    """As JSON, this is the file that moves a collection to another computer."""

    model_config = ConfigDict(frozen=True)

    type: Literal["tableside-collection"] = "tableside-collection"
    version: Number = FORMAT
    name: Annotated[str, StringConstraints(strip_whitespace=True)]
    game: str
    labels: list[Label] = []
    cards: dict[str, Card] = {}

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if not 0 < len(self.name) <= MAX_NAME_LENGTH:
            raise ValueError(f"a collection needs a name of 1 to {MAX_NAME_LENGTH} characters")
        payloads = Counter(label.payload for label in self.labels)
        numbers = Counter(label.number for label in self.labels)
        for label in self.labels:
            if not is_card_label(label.payload):
                raise ValueError(f'label {label.number}: "{label.payload}" is no Tableside label')
            if payloads[label.payload] > 1 or numbers[label.number] > 1:
                raise ValueError(f"label {label.number} is listed twice")
            if label.card not in self.cards:
                raise ValueError(f'label {label.number}: the file has no card "{label.card}"')
        return self

    @classmethod
    def named(cls, name: str, game: str) -> "Collection":
        with explained():
            return cls(name=name, game=game)

    @property
    def active(self) -> list[Label]:
        return [label for label in self.labels if not label.retired]

    @property
    def copies(self) -> list[Card]:
        return [self.cards[label.card] for label in self.active]

    @property
    def seats(self) -> int:
        """How many seats it holds a starter for; 0 for a cube."""
        return max((label.seat or 0 for label in self.active), default=0)

    def as_list(self) -> str:
        counts = Counter(label.card for label in self.active if label.seat in (None, 1))
        return "".join(f"{n} {self.cards[card].title}\n" for card, n in counts.items())

    def holding(
        self, cards: Sequence[Card], seats: int = 0, others: Iterable[str] = ()
    ) -> "Collection":
        """Edited to hold these copies, or these for each seat. Printed labels stay good.

        A copy that leaves has its label retired, and gets the same one if it returns. A blank
        label is let go instead, for another card. No new label shares its six digits with `others`,
        which may come to the same table.
        """
        if not 0 <= seats <= MAX_SEATS:
            raise InputError(f"starters are for 1 to {MAX_SEATS} seats")
        owners: Sequence[int | None] = range(1, seats + 1) or [None]
        wanted = Counter((seat, card.id) for seat in owners for card in cards)
        labels = []
        for label in sorted(self.labels, key=lambda label: (label.retired, label.number)):
            labels.append(label.model_copy(update={"retired": wanted[label.seat, label.card] <= 0}))
            wanted[label.seat, label.card] -= 1
        labels.sort(key=lambda label: label.number)
        taken = {*map(short_number, others), *(short_number(label.payload) for label in labels)}
        for seat, card in wanted.elements():
            while short_number(payload := new_card_label()) in taken:
                continue
            taken.add(short_number(payload))
            number = labels[-1].number + 1 if labels else 1
            labels.append(Label(number=number, payload=payload, card=card, seat=seat))
        kept = [label for label in labels if not (label.retired and is_blank(label.payload))]
        facts = self.cards | {card.id: card for card in cards}
        return self.model_copy(update={"labels": kept, "cards": facts})

    def sleeving(self, blank: str, card: Card, seat: int | None = None) -> "Collection":
        """With this card in that blank label's sleeve, in place of any that was there."""
        if bool(seat) != bool(self.seats) and self.active:
            raise InputError("Starters need a seat for each card, and a cube's cards have none.")
        if not 0 <= (seat or 0) <= MAX_SEATS:
            raise InputError(f"starters are for 1 to {MAX_SEATS} seats")
        number = max((label.number for label in self.labels), default=0) + 1
        label = Label(number=number, payload=blank, card=card.id, seat=seat or None)
        labels = [*self.without(blank).labels, label]
        return self.model_copy(update={"labels": labels, "cards": self.cards | {card.id: card}})

    def without(self, blank: str) -> "Collection":
        labels = [label for label in self.labels if label.payload != blank]
        return self.model_copy(update={"labels": labels})

    @property
    def sleeves(self) -> list[Label]:
        """Its copies that have a blank label."""
        return [label for label in self.active if is_blank(label.payload)]

    @property
    def printed(self) -> list[Label]:
        """Its other copies, whose labels bear their titles."""
        return [label for label in self.active if not is_blank(label.payload)]

    def added_since(self, old: "Collection") -> list[Label]:
        known = {label.payload for label in old.labels}
        return [label for label in self.labels if label.payload not in known]

    def changes_from(self, old: "Collection") -> str:
        before, after = ({label.number for label in c.active} for c in (old, self))
        added = self.added_since(old)
        parts = [f"Kept {words.count(len(before & after), 'label')}."]
        if added:
            parts.append(f"Made {len(added)} to print, from number {added[0].number}.")
        if returned := sorted(after - before - {label.number for label in added}):
            parts.append(f"In use again: number {words.join(returned)}.")
        if before - after:
            gone = (label for label in old.active if label.number not in after)
            retired = [f"{_printed_as(x)} ({old.cards[x.card].title})" for x in gone]
            parts.append(f"Take out number {words.join(retired)}.")
        return " ".join(parts)

    def as_csv(self) -> str:
        rows: list[list[object]] = [["label", "card", "title", "side", "number", "seat"]]
        for label, card in zip(self.active, self.copies, strict=True):
            rows.append([label.payload, card.id, card.title, card.side, label.number, label.seat])
        return csv_text(rows)


def _printed_as(label: Label) -> str:
    return short_number(label.payload) if is_blank(label.payload) else str(label.number)


def read_collection(data: bytes, source: str, name: str | None = None) -> Collection:
    with explained(source):
        raw = parse_json(data) if text_of(data).lstrip().startswith("{") else None
        if not isinstance(raw, dict) or raw.get("type") != "tableside-collection":
            raise InputError("this is not a collection file exported from Tableside")
        if isinstance(raw.get("version"), int) and raw["version"] > FORMAT:
            raise InputError("this collection was made by a newer Tableside: update to open it")
        return Collection.model_validate(raw | ({"name": name} if name else {}))
