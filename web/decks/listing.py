"""Making a list from the deck itself, for a player who brought none."""

from flask import Blueprint, Response, url_for

from assistant.common import words
from assistant.common.errors import InputError
from assistant.decks.checks import DeckList
from assistant.judging.assessing import as_a_list
from web.common import forms
from web.common.forms import Whole
from web.common.services import services
from web.decks.checks import begin
from web.decks.events import PlayersList, lists_of, open_check, open_event, staff_only

blueprint = Blueprint("listing", __name__)
blueprint.before_request(staff_only)

FROM_THE_DECK = "This list was made from the deck itself."


class Unlisted(PlayersList):
    side: str = ""
    counted: Whole = 0


@blueprint.post("/decks/<event_id>/unlisted")
def start(event_id: str) -> Response:
    checker, lists, form = open_event(event_id), lists_of(event_id), Unlisted.sent()
    if checker.draft:
        raise InputError("Every seat of a draft has its deck here already.")
    if not form.name:
        raise InputError("Type the player's name.")
    if form.side not in (checker.game.sides or ("",)):
        raise InputError("Choose the deck's side.")
    key = lists.find(form.name, form.side)
    if key and lists.current[key].deck.cards:
        raise InputError(f"There is a list for {lists.current[key].title} already.")
    return begin(key or lists.add(DeckList(player=form.name, side=form.side)))


@blueprint.post("/checks/<check_id>/list")
def make_list(check_id: str) -> Response:
    event_id, checker, check = open_check(check_id)
    lists, key = lists_of(event_id), check.list_id or ""
    check.require_open()
    if checker.draft or key not in lists.current or lists.current[key].deck.cards:
        raise InputError("Only a player with no list can get one from their deck.")
    check.counted = Unlisted.sent().counted or check.counted
    deck = as_a_list(checker, check)
    lists.replace(key, deck, [FROM_THE_DECK])
    with services().store.decks.checks.editing(check_id) as stored:
        stored.deck_list, stored.counted = lists.current[key], check.counted
    size = words.count(check.counted or 0, "card")
    message = f"Made the list of {check.deck_list.title}: {size}."
    return forms.done(url_for("checks.show", check_id=check_id), message)
