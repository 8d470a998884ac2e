"""The host's part in the redraft: its order, and choices that missed their scan."""

import random

from flask import Blueprint, Response, url_for

from assistant.cards.lookup import card_meant
from assistant.common.errors import InputError
from assistant.games.destiny.events import Claim, RedraftOpened
from assistant.games.destiny.redraft import order_by_wins
from assistant.rules.audience import HOST
from web.common import auth, forms
from web.common.forms import Form, Whole
from web.common.services import services
from web.draft.pages import TypedCard, acting_for
from web.tables.table_page import render_table
from web.tables.typed_cards import catalog_at

blueprint = Blueprint("redraft", __name__, url_prefix="/tables/<table_id>/redraft")
blueprint.before_request(auth.require_host)


class Order(Form):
    by: str = ""  # "wins", or else the order is given
    wins: dict[Whole, Whole]  # by seat
    order: list[Whole]


@blueprint.get("")
def index(table_id: str) -> str:
    store = services().store
    placed = store.tournaments.seat_order(table_id)
    seats = store.tables.get(table_id).state.draft.seats
    # A seat that played no part in the round robin comes last.
    standings = placed and list(dict.fromkeys([*placed, *seats]))
    return render_table("destiny/redraft.html", table_id, HOST, standings=standings)


@blueprint.post("")
def begin(table_id: str) -> Response:
    tables, message = services().store.tables, ""
    report, form = tables.get(table_id).state, Order.sent()
    seats = list(report.draft.seats)
    if not report.finished:
        raise InputError("The redraft shows cards to everyone, so finish the draft first.")
    if form.by == "wins":
        wins = {seat: form.wins.get(seat, 0) for seat in seats}
        order = order_by_wins(wins, random.SystemRandom())
        if len(set(wins.values())) < len(wins):
            message = "Players with equal wins were put in a random order."
    else:
        order = form.order
    if sorted(order) != seats:
        raise InputError("Give each player one place.")
    tables.append(table_id, RedraftOpened(order=order).as_json(), HOST)
    return forms.done(url_for("tables.table", table_id=table_id), message)


@blueprint.post("/choices")
def typed_choice(table_id: str) -> Response:
    seat, store = acting_for(table_id)[0], services().store
    card = card_meant(catalog_at(store.tables.get(table_id)), TypedCard.sent().card)
    store.tables.append(table_id, Claim(seat=seat, card=card.id).as_json(), HOST)
    return forms.done(message=f"Recorded {card.title}.")
