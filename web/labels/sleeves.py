"""Saying at a table which card is in which blank-labelled sleeve."""

from typing import Any

from flask import Blueprint, Response, jsonify

from assistant.cards.lookup import card_meant, choices
from assistant.labels.payloads import short_number
from assistant.rules.audience import HOST
from assistant.rules.log import Bind
from web.common import auth, forms
from web.common.forms import Given, SeatForm
from web.common.services import services
from web.tables.table_page import render_table
from web.tables.typed_cards import catalog_at

blueprint = Blueprint("sleeves", __name__, url_prefix="/tables/<table_id>/sleeves")


class Sleeve(SeatForm):
    sleeve: str = ""
    card: str = ""
    typed: str = ""  # so far, for the type-ahead
    empty: Given = False


@blueprint.app_template_global()
def own_sleeves(table_id: str) -> list[dict[str, Any]] | None:
    """What this browser's seat has named, newest first. None if there are no blank labels."""
    store, seat = services().store, auth.own_seat(table_id)
    table, numbers = store.tables.get(table_id), store.collections.blanks().numbers
    named = [
        {
            "event": binding.event,
            "sleeve": numbers.get(label) or short_number(label),
            "title": table.header.card(binding.card).title,
        }
        for label, binding in table.bindings.items()
        if seat and binding.seat == seat
    ]
    return named[::-1] if numbers or named else None


@blueprint.get("")
def index(table_id: str) -> str:
    auth.require_staff()
    made = len(services().store.collections.blanks().payloads)
    return render_table("labels/sleeves_host.html", table_id, HOST, made=made)


@blueprint.get("/cards")
def card_choices(table_id: str) -> Response:
    auth.sender_for(table_id, SeatForm.sent().seat)
    table = services().store.tables.get(table_id)
    return jsonify(choices(catalog_at(table), Sleeve.sent().typed))


@blueprint.post("")
def bind(table_id: str) -> Response:
    sender, store = auth.sender_for(table_id, SeatForm.sent().seat), services().store
    table, form = store.tables.get(table_id), Sleeve.sent()
    blank = store.collections.blank_numbered(form.sleeve)
    card = card_meant(catalog_at(table), form.card)
    event = Bind(label=blank, card=card.id, seat=sender.seat)
    store.tables.append(table_id, event.as_json(), sender)
    again = " It had been named before." if blank in table.header.labels else ""
    name = store.collections.blanks().name_of(blank)
    return forms.done(message=f"{name} holds {card.title}.{again}")
