"""Getting a seat's cards in without a camera: one at a time, as a list, or from named sleeves."""

from collections import Counter
from functools import partial
from typing import Any

from flask import Blueprint, Response, request

from assistant.cards.catalog import Card
from assistant.cards.lookup import card_meant
from assistant.common import words
from assistant.common.errors import InputError
from assistant.decks.lists import read_list
from assistant.draft import events, typed
from assistant.draft.sealed import removals
from assistant.games.destiny import DESTINY, cards, rivals
from assistant.games.destiny.draft import RivalsReport
from assistant.labels.payloads import SHORT_DIGITS, short_number
from assistant.labels.typed import labels_numbered
from assistant.recording.phone import recorded_under
from assistant.rules.audience import Audience
from assistant.rules.formats import Outcome
from assistant.rules.log import Event
from assistant.table.table import Table
from web.common import forms
from web.common.forms import ListForm
from web.common.services import services
from web.draft import pages
from web.tables.typed_cards import catalog_at, known_to

blueprint = Blueprint("destiny", __name__, url_prefix="/tables/<table_id>/pool")


def context(table: Table, audience: Audience) -> dict[str, Any]:
    def in_order(card_ids: list[str]) -> list[tuple[Card, int]]:
        counts = Counter(card_ids)
        found = sorted(map(table.header.card, counts), key=cards.sort_key)
        return [(card, counts[card.id]) for card in found]

    seat, may_undo = audience.seat, partial(table.rules.seat_may_undo, table.state)
    return pages.context(table, audience) | {
        "printed": cards,
        "scan_types": (*pages.SCANS, "claim"),
        "is_draft": isinstance(table.state, RivalsReport),
        "in_order": in_order,
        "removals": lambda: removals(table.state.draft, seat, may_undo) if seat else {},
        "every_card": lambda: catalog_at(table).by_id.values(),
        "sleeve_numbers": _sleeve_numbers,
    }


def _sleeve_numbers(labels: list[str]) -> list[tuple[str, str]]:
    """Each label after the number that is printed on it, lowest first."""
    numbers = services().store.collections.blanks().numbers
    printed = [(str(numbers.get(label) or short_number(label)), label) for label in labels]
    return sorted(printed, key=lambda pair: (len(pair[0]), pair[0]))


def _append(table_id: str, event: Event, sender: Audience) -> None:
    key = request.headers.get("Idempotency-Key")
    services().store.tables.append(table_id, event.as_json(), sender, key)


def _label_numbered(table: Table, text: str) -> str | None:
    """A few fan-made cards have codes as long as a label's number. The label comes first."""
    digits, blanks = text.replace(" ", ""), services().store.collections.blanks().payloads
    is_a_label = digits in map(short_number, [*table.header.labels, *blanks])
    if is_a_label or (
        digits.isdecimal() and len(digits) >= SHORT_DIGITS and not catalog_at(table).find(text)
    ):
        return labels_numbered(table.header.labels, digits, blanks)[0]
    return None


@blueprint.post("/card")
def add_card(table_id: str) -> Response:
    """By its title, its set and number, or the six digits on its label."""
    (seat, sender), tables = pages.acting_for(table_id), services().store.tables
    if recorded_under(tables, table_id, sender, request.headers.get("Idempotency-Key")):
        return forms.done(message="Recorded.")
    table, form = tables.get(table_id), pages.TypedCard.sent()
    report = table.state if isinstance(table.state, RivalsReport) else None
    label, missed = _label_numbered(table, form.card), form.missed
    if label is None:
        card = card_meant(catalog_at(table), form.card)
        if rivals.in_the_set(card):
            raise InputError(f"{card.title} is in the Rivals set, which every pool has already.")
        outcome = Outcome((), events.Pick(seat=seat, card=card.id))
        outcome = typed.pick_by_title(report, seat, card, missed) if report else outcome
        return pages.enter(table_id, outcome, sender, f"Added {card.title}.")
    if label in table.header.starters:
        raise InputError("That card is in a Rivals set, which every pool has already.")
    if report:
        outcome = typed.pick_by_label(report, seat, label, missed)
    elif sender.seat and label in table.state.draft.seats[seat].by_label:
        outcome = Outcome(())
    elif label in table.header.labels.keys() - known_to(table, sender).labels.keys():
        raise InputError("Somebody else has named that sleeve. Check its number.")
    else:
        outcome = Outcome((), events.Pick(seat=seat, label=label))
    return pages.enter(table_id, outcome, sender, "Recorded.")


@blueprint.post("/list")
def set_list(table_id: str) -> Response:
    (seat, sender), table = pages.acting_for(table_id), services().store.tables.get(table_id)
    catalog = catalog_at(table)
    listed = read_list(*ListForm.sent().content(), catalog, DESTINY.list_words)
    opened = Counter(card.id for card in listed.cards(catalog) if not rivals.in_the_set(card))
    _append(table_id, events.PoolListed(seat=seat, cards=opened), sender)
    notes = [f"The pool has {words.count(opened.total(), 'card')} listed.", *listed.notes]
    before, after = (
        Counter(take.card for take in each.state.draft.seats[seat].typed)
        for each in (table, services().store.tables.get(table_id))
    )
    # The host may paste a seat's list, but isn't told what the seat had typed.
    if sender.seat and (gone := Counter({c: n for c, n in (before - after).items() if c})):
        notes.append(f"It replaces what you had typed, so it takes off {catalog.named(gone)}.")
    if opened != listed.counts:
        notes.append("The Rivals set was left out, as every pool has it already.")
    return forms.done(message="\n".join(notes))


@blueprint.post("/sleeves")
def add_named_sleeves(table_id: str) -> Response:
    """In sealed, what a seat has put in sleeves is its own, so it need not be scanned as well."""
    (seat, sender), table = pages.acting_for(table_id), services().store.tables.get(table_id)
    if isinstance(table.state, RivalsReport):
        raise InputError("In a draft the sleeves are passed on, so scan or type each pick.")
    labels = [
        label
        for label, binding in table.bindings.items()
        if binding.seat == seat and label not in table.state.draft.takers
        if not rivals.in_the_set(table.header.card(binding.card))
    ]
    if not labels:
        raise InputError("Every sleeve that you have named is in a pool already.")
    _append(table_id, events.Pile(seat=seat, labels=labels), sender)
    return forms.done(message=f"Added {words.count(len(labels), 'card')}.")
