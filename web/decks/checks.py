"""The deck-check station: one deck, by camera, photo, tap or title."""

from contextlib import suppress
from functools import partial

from flask import Blueprint, Response, abort, jsonify, render_template, request, url_for

from assistant.cards.lookup import card_meant
from assistant.common.errors import InputError
from assistant.decks.checks import Check
from assistant.judging.assessing import assess, checklist, result_of
from assistant.recording.phone import Reply
from web.common import cookies, forms
from web.common.forms import Amount, Form, Given, Whole
from web.common.services import services
from web.decks.at_tables import picked_table, take_table
from web.decks.events import CameraUse, editing_check, lists_of, open_check, open_event, staff_only
from web.decks.marks import marked_pictures
from web.decks.pictures import count_photos
from web.decks.watching import cameras_reading_for, consumer_for
from web.phones.scans import collect
from web.scanning.preview import preview_jpeg

blueprint = Blueprint("checks", __name__, url_prefix="/checks")
blueprint.before_request(staff_only)

MAX_COPIES_A_TAP = 99
LAST_CHECK = "tableside_check"  # a cookie


class Tap(Form):
    """A tap on the checklist, a typed title, the physical count, or a fresh start."""

    card: str = ""
    title: str = ""
    copies: Amount = 1
    all: Given = False
    restart: Given = False
    counted: Whole = 0


class Finish(Form):
    judge: str = ""
    note: str = ""
    counted: Whole = 0
    next: Given = False


def open_unfinished(list_id: str) -> str:
    """The id of the list's check that is under way, or else of a new one."""
    decks = services().store.decks
    event_id, deck_list = decks.lists.get(list_id)
    if not open_event(event_id).can_be_checked(deck_list):
        raise InputError("Give this list its identity first.")
    earlier = lists_of(event_id).current_checks(list_id)
    unfinished = next((key for key, check in earlier.items() if not check.result), None)
    return unfinished or decks.checks.add(Check(deck_list=deck_list, list_id=list_id))


def begin(list_id: str, message: str = "") -> Response:
    decks, check_id = services().store.decks, open_unfinished(list_id)
    _, checker, check = open_check(check_id)
    # A camera follows its judge from deck to deck, without the cards that still lie under it.
    last_id = next(iter(cookies.values(LAST_CHECK)), check_id)
    for worker in cameras_reading_for(last_id) if last_id != check_id else ():
        last = decks.checks.get(last_id)[1]
        again = last.deck_list.title == check.deck_list.title
        consumer = consumer_for(check_id, checker, worker, None if again else last)
        with suppress(InputError):  # its table has begun to play, which must not stop the check
            services().cameras.lend(worker, consumer, fresh=again)
    response = forms.done(url_for("checks.show", check_id=check_id), message)
    cookies.keep(response, LAST_CHECK, check_id)
    return response


@blueprint.post("/of/<list_id>")
def start(list_id: str) -> Response:
    response = begin(list_id)
    take_table(*services().store.decks.lists.get(list_id))
    return response


@blueprint.get("/<check_id>")
def show(check_id: str) -> str:
    event_id, checker, check = open_check(check_id)
    lists = lists_of(event_id)
    page = partial(
        render_template,
        event_id=event_id,
        checker=checker,
        check=check,
        check_id=check_id,
        table=picked_table(event_id, check.deck_list),
        next_list=lists.next_to_check(checker, check),
        list_changed=bool(lists.changed_since(check)),
        list_removed=check.list_id not in lists.current,
    )
    if check.result:
        return page("decks/check_result.html")
    now = assess(checker, check)
    return page(
        "decks/check.html",
        now=now,
        checklist=checklist(checker, now.deck, check.found),
        cameras=services().cameras.all,
        reading=cameras_reading_for(check_id),
        pictures=marked_pictures(checker, check, now),
    )


@blueprint.post("/<check_id>/tap")
def tap(check_id: str) -> Response:
    checker, form = open_check(check_id)[1], Tap.sent()
    card = card_meant(checker.catalog, form.title).id if form.has("title") else form.card
    copies = int(form.copies)
    if not -1 <= copies <= MAX_COPIES_A_TAP:
        raise InputError(f"Add 1 to {MAX_COPIES_A_TAP} copies at a time.")
    with editing_check(check_id) as check:
        if card and form.all:
            listed = checker.listed(check.deck_list.deck)
            check.tap(card, max(0, listed[card] - check.found[card]))
        elif card:
            check.tap(card, copies)
        elif form.restart:
            check.restart()
        else:
            check.counted = form.counted or None
    if not form.restart:
        return forms.done()
    for worker in cameras_reading_for(check_id):
        services().cameras.lend(worker, consumer_for(check_id, checker, worker))  # to read afresh
    return forms.done(url_for(".show", check_id=check_id))


@blueprint.post("/<check_id>/new-list")
def take_new_list(check_id: str) -> Response:
    """The cards that were found are still on the table, so they stay counted."""
    event_id, checker, check = open_check(check_id)
    if deck_list := lists_of(event_id).changed_since(check):
        if not checker.can_be_checked(deck_list):
            raise InputError("Give the new list its identity first, on the event's page.")
        with editing_check(check_id) as check:
            check.deck_list = deck_list
    return forms.done()


@blueprint.post("/<check_id>/scans")
def add_scans(check_id: str) -> Response:
    _, checker, check = open_check(check_id)
    if "photo" in request.files and not check.result:
        message = count_photos(check_id, [(request.files["photo"].read(), "The photo")])
        return jsonify(Reply("recorded", message.strip()))
    return collect(consumer_for(check_id, checker))


@blueprint.post("/<check_id>/cameras/<camera_id>")
def use_camera(check_id: str, camera_id: str) -> Response:
    checker, manager = open_check(check_id)[1], services().cameras
    worker = manager.get(camera_id)
    manager.lend(worker, None if CameraUse.sent().stop else consumer_for(check_id, checker, worker))
    return forms.done()


@blueprint.get("/<check_id>/cameras/<camera_id>.jpg")
def preview(check_id: str, camera_id: str) -> Response:
    check, manager = open_check(check_id)[2], services().cameras
    worker = manager.get(camera_id)
    if not worker.preview or worker not in cameras_reading_for(check_id):
        abort(404, "That camera is not reading for this check.")
    frame, reads = worker.preview
    counted = [x for x in reads if x.payload in check.labels or (x.card and not x.payload)]
    jpeg = preview_jpeg(frame, counted, manager.may_show_picture(worker, to_consumer=True))
    return Response(jpeg, mimetype="image/jpeg")


@blueprint.post("/<check_id>/finish")
def finish(check_id: str) -> Response:
    """With `next`, go straight on to another deck, unless this one has a fault to look at."""
    (event_id, checker, _), form = open_check(check_id), Finish.sent()
    with editing_check(check_id) as check:
        if lists_of(event_id).changed_since(check):
            raise InputError(
                "The list has changed since this check began, so nothing was saved. "
                "Press “Check against the new list” first."
            )
        check.counted = form.edited("counted", 0) or check.counted
        check.result = result = result_of(checker, check, form.judge, form.note)
    take_table(event_id, check.deck_list)
    if not form.next or result.verdict != "matches" or result.legal is False:
        return forms.done(url_for(".show", check_id=check_id))
    message = f"Saved: {check.deck_list.title} matches its list."
    if table := picked_table(event_id, check.deck_list):
        return forms.done(table.address, message)
    if following := lists_of(event_id).next_to_check(checker, check):
        return begin(following[0], message)
    return forms.done(url_for("decks.event", event_id=event_id), message)
