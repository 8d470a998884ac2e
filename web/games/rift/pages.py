"""A Dimensional Rift table while it runs: entry by hand, the draw, and the decks."""

import random
from typing import Any

from flask import Blueprint, Response, abort, request

from assistant.common import words
from assistant.common.errors import InputError
from assistant.games.rift import card_set, chance, entry, events, seat_entries, typed
from assistant.rules.audience import HOST, JUDGE, Audience
from assistant.table.table import Table
from web.common import auth, edits, forms
from web.common.forms import Form, Given
from web.common.services import services
from web.draft.pages import TypedCard
from web.tables.typed_cards import catalog_at, known_to

blueprint = Blueprint("rift", __name__, url_prefix="/tables/<table_id>/rift")


class TypedMove(TypedCard):
    kind: str = ""  # empty for whichever move is due


class TypedPile(Form):
    cards: str = ""
    anyway: Given = False


class Unaligned(Form):
    card: list[str]


def context(table: Table, audience: Audience) -> dict[str, Any]:
    asked = seat_entries.questions(table.state, audience.seat) if audience.seat else ()
    return {
        "settings": table.state.settings,
        "draftable": lambda: typed.draftable(table.header),
        "lost_moves": lambda seat: list(entry.other_readings(table.state, seat)),
        "may_undo": lambda number: seat_entries.may_undo(table.state, number),
        "doubled": {finding.id: finding.event for finding in asked},
        "faction_name": card_set.faction_name,
        "deck_of": card_set.deck_of,
        "is_unaligned": card_set.may_be_drafted,
    }


def _sender(table_id: str, seat: int) -> Audience:
    sender = auth.sender_for(table_id, seat)
    if seat not in events.SEATS:
        raise InputError("Choose the player.")
    return sender


@blueprint.post("/moves")
def typed_move(table_id: str) -> Response:
    tables, form = services().store.tables, TypedMove.sent()
    sender, table = _sender(table_id, form.seat), tables.get(table_id)
    state, seat, kind, text = table.state, form.seat, form.kind, form.card
    if kind not in ("", *events.MOVES) or state.settings.method != "draft":
        raise InputError("A move is a pick, a veto or a deal, at a table with a draft.")
    header = known_to(table, sender) if typed.NUMBERS.fullmatch(text) else table.header
    card = typed.card_typed(header, text, catalog_at(table))
    if card.label and not sender.seat:  # a seat could tell the card's pile from how it is recorded
        card = entry.labelled(state, card.label)
    move = entry.typed_move(state, seat, kind, card, form.missed)
    # Only the seat itself may be told that a card is its own already.
    earlier = state.reported.moves_with(seat, move.label) if sender.seat else []
    if any(take.kind == move.type for take in earlier):
        return forms.done(message="That card is recorded already.")
    tables.append(table_id, move.as_json(), sender, request.headers.get("Idempotency-Key"))
    return forms.done(message=f"Recorded as a {move.type}.")


@blueprint.post("/lost/<int:seat>/<kind>")
def lost_move(table_id: str, seat: int, kind: str) -> Response:
    """Says which of a seat's extra moves went unscanned. The cards after it move up a step."""
    sender, tables = _sender(table_id, seat), services().store.tables
    move = entry.other_readings(tables.get(table_id).state, seat).get(kind)
    if move is None:
        raise InputError("That has been put right already.")
    tables.append(table_id, move.as_json(), sender)
    if kind == entry.NOTHING_LOST:
        return forms.done(message="The veto stands.")
    return forms.done(message=f"Corrected. Now type the lost {kind}, as a {kind}.")


@blueprint.post("/piles")
def typed_pile(table_id: str) -> Response:
    auth.require_host()
    tables = services().store.tables
    table, form = tables.get(table_id), TypedPile.sent()
    pile = typed.pile_typed(table.state, form.cards, catalog_at(table))
    lacks_main = len(table.state.piles.main) < table.state.settings.piles
    deck = pile.deck or ("main" if lacks_main else "extra")
    doubt = typed.doubt_about_pile(table.state, pile, deck)
    if doubt and not form.anyway:
        raise InputError(f'{doubt} If that is right, tick "As it is".')
    tables.append(table_id, pile.as_json(), HOST)
    return forms.done(message=f"Registered a pile of {words.count(len(pile.labels), 'card')}.")


@blueprint.post("/draw")
def draw(table_id: str) -> Response:
    """Either player may ask for it: the outcome is not theirs to choose."""
    if not auth.own_seat(table_id):
        auth.require_staff()
    tables = services().store.tables
    for _ in events.SEATS:
        table = tables.get(table_id)
        if drawn := chance.next_draw(table.state, random.SystemRandom()):
            # If both players ask at once, their draws have the same key and only one is kept.
            earlier = sum(event.type == drawn.type for event in table.events)
            tables.append(table_id, drawn.as_json(), HOST, f"rift-draw-{earlier}")
    return forms.done(message="Done. Each seat's page shows what it got.")


@blueprint.post("/decks/<int:seat>")
def build(table_id: str, seat: int) -> Response:
    sender, tables = _sender(table_id, seat), services().store.tables
    state = tables.get(table_id).state
    offered, stored = [card.id for card in typed.draftable(state.header)], state.unaligned_of(seat)
    cards = [card for card in offered if edits.ticked("card", card in stored, card)]
    if not cards or not set(offered).issuperset(Unaligned.sent().card):
        raise InputError("Tick the Unaligned cards that go into the deck.")
    tables.append(table_id, {"type": "deck", "seat": seat, "cards": cards}, sender)
    return forms.done(message="Saved.")


@blueprint.get("/decks/<int:seat>.txt")
def deck_list(table_id: str, seat: int) -> Response:
    tables, who = services().store.tables, auth.audience(table_id)
    if who == HOST and tables.judge_view(table_id)[0]:
        who = JUDGE
    elif auth.own_seat(table_id) == seat:
        who = Audience("seat", seat)
    table = tables.get(table_id)
    seats = {each["seat"]: each for each in table.view(who)["seats"]}
    if "pool" not in seats.get(seat, {}):
        abort(403, "A deck is secret until the decks are published.")
    copies = map(table.header.card, seats[seat]["pool"])
    return forms.download(card_set.as_list(list(copies)), f"{table.state.header.who(seat)}.txt")
