"""One published draft, whole: every pick with its place, every pool and every deck."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from assistant.cards.catalog import Card
from assistant.history.results import BuiltDeck, Sequel
from assistant.rules.audience import PUBLIC
from assistant.rules.drafted import Drafted, MadePick
from assistant.table.table import Table


class Held(NamedTuple):
    """Copies of one card in a seat's pool or deck."""

    seat: int
    card: Card
    copies: int
    deck: BuiltDeck | None = None


def picks_in_order(drafted: Drafted) -> list[MadePick]:
    """Those with no known place follow the rest of their booster."""
    return sorted(
        drafted.picks,
        key=lambda x: (x.booster is None, x.booster or 0, x.place is None, x.place or 0, x.seat),
    )


def pools(table: Table) -> Iterator[Held]:
    for seat in table.view(PUBLIC)["seats"]:
        held = Counter(seat["pool"])
        for card in sorted(map(table.header.card, held), key=_in_list_order):
            yield Held(seat["seat"], card, held[card.id])


def decks(sequel: Sequel, facts: Mapping[str, Card]) -> Iterator[Held]:
    for deck in sequel.decks:
        held = Counter(filter(None, [deck.identity])) + Counter(deck.cards)
        for card in sorted((facts[card] for card in held), key=_in_list_order):
            yield Held(deck.seat, card, held[card.id], deck)


def _in_list_order(card: Card) -> tuple[str, bool, str, str]:
    return card.side, not card.is_identity, card.type, card.title


def zipped(files: Mapping[str, str]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            # With no date of its own, so that one draft always gives the same bytes.
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o644 << 16
            # The mark tells Excel that this is UTF-8.
            archive.writestr(info, text.encode("utf-8-sig"), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
