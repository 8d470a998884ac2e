"""A game while it runs: the lists of its decks, and cards that are typed."""

import re
from typing import Any

from flask import Blueprint, Response, abort

from assistant.cards.catalog import Card
from assistant.common.errors import InputError
from assistant.games.netrunner.cards.text import number, subtypes, text
from assistant.games.runoff import entry, rig
from assistant.games.runoff.cards import faction_name, is_character, short_title
from assistant.games.runoff.events import CORP_CHORES
from assistant.games.runoff.pieces import Copy
from assistant.rules.audience import HOST, Audience
from assistant.rules.log import by_type
from assistant.table.table import Table
from web.common import auth, forms
from web.common.forms import Form, SeatForm, Whole
from web.common.services import services
from web.games.runoff.labelling import deck_lists
from web.tables.table_page import render_table
from web.tables.typed_cards import known_to

blueprint = Blueprint("runoff", __name__, url_prefix="/tables/<table_id>/runoff")

ICONS = {
    "[subroutine]": "↳",
    "[credit]": "¢",
    "[recurring-credit]": "¢ recurring",
    "[mu]": " memory",
    "[link]": " link",
}


class Lists(Form):
    new: Whole = 0  # the first new label, where older ones are in use too


class TypedCard(SeatForm):
    card: str = ""
    corp: str = ""
    type: str = ""


def context(table: Table, audience: Audience) -> dict[str, Any]:
    return {
        "faction_name": faction_name,
        "is_character": is_character,
        "short_title": short_title,
        "kind_of": _kind_of,
        "rules_text": _rules_text,
        "settings": table.state.settings,
        "placing": list(table.state.placements),  # the events behind the view's `placed`
        "scan_types": ("corp_draw", "mega_draw", "hand"),
        "chores": list(by_type(*CORP_CHORES)),
        "typeable": lambda: sorted(entry.cards_in_game(table.header), key=lambda c: c.title),
    }


def _kind_of(card: Card) -> str:
    """Such as "Code gate · 3", with its strength, or "Program · 2 memory"."""
    if card.type == "program":
        return f"Program · {rig.memory_cost(card)} memory"
    if card.type == "ice":
        kinds = [kind for kind in ("barrier", "code_gate", "sentry") if kind in subtypes(card)]
        strength = number(card, "strength")
        kind = ", ".join(kinds).replace("_", " ").capitalize() or "Ice"
        return f"{kind} · {'X' if strength is None else strength}"
    return "Runner" if is_character(card) else card.type.replace("_", " ").capitalize()


def _rules_text(card: Card) -> str:
    return re.sub(r"\[[\w-]+\]", lambda icon: ICONS.get(icon[0], icon[0]), text(card))


@blueprint.get("/lists")
def lists(table_id: str) -> str:
    auth.require_host()
    store = services().store
    table = store.tables.get(table_id)
    decks = deck_lists(table.header, store.collections.of_game(table.game.id))
    return render_table(
        "runoff/lists.html", table_id, HOST, decks=decks, first_new=Lists.sent().new
    )


def _sender(table_id: str) -> Audience:
    seat = auth.own_seat(table_id)
    if seat and not auth.audience(table_id).runs_the_table:
        return Audience("seat", seat)
    return auth.require_staff()


def _typed_copy(table: Table, sender: Audience) -> Copy:
    catalog = services().store.cards.catalog(table.game)
    return entry.typed_copy(known_to(table, sender), TypedCard.sent().card, catalog)


@blueprint.post("/draws")
def typed_draw(table_id: str) -> Response:
    sender, tables = _sender(table_id), services().store.tables
    table = tables.get(table_id)
    event = entry.typed_draw(table.state, _typed_copy(table, sender), TypedCard.sent().corp)
    tables.append(table_id, event.as_json(), sender)
    return forms.done()


@blueprint.post("/cards")
def typed_card(table_id: str) -> Response:
    """A card that a player holds or installs."""
    sender, tables = _sender(table_id), services().store.tables
    copy = _typed_copy(tables.get(table_id), sender)
    if copy.card.side == "corp":
        raise InputError("That is a Corp card, and players hold only Runner cards.")
    event: dict[str, Any] = TypedCard.sent().model_dump(include={"type", "seat"})
    match event["type"]:
        case "install":
            event |= entry.naming(copy)
        case "hand":
            event |= {"labels": [copy.label]} if copy.label else entry.naming(copy)
        case _:
            abort(422, "Say whether the card is installed, or in the hand.")
    tables.append(table_id, event, sender)
    return forms.done()
