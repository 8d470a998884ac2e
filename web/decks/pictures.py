"""A deck check's photos, and what the judge says of the cards in them."""

from base64 import b64encode
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress

from flask import Blueprint, Response, abort, jsonify, render_template

from assistant.cards.lookup import card_meant
from assistant.common import words
from assistant.common.errors import InputError, NotFoundError
from assistant.decks.checks import Check
from assistant.decks.pictured import MOST_PICTURES
from assistant.decks.tally import counts
from assistant.judging.assessing import assess
from web.common import auth, forms
from web.common.forms import Form, Given, Yes
from web.common.services import services
from web.decks.events import editing_check, open_check, staff_only
from web.scanning import stills
from web.scanning.photos import read_photos
from web.scanning.stills import Still

blueprint = Blueprint("pictures", __name__, url_prefix="/checks/<check_id>")
blueprint.before_request(staff_only)

MOST_SUGGESTED = 8


class AreOther(Form):
    other: Yes = False


class Naming(Form):
    card: str = ""
    title: str = ""
    leave_out: Given = False


def _editing(check_id: str) -> AbstractContextManager[Check]:
    open_check(check_id)
    return editing_check(check_id)


def count_photos(check_id: str, files: Sequence[tuple[bytes, str]]) -> str:
    """Gives what to tell the judge."""
    store, kept, (_, checker, check) = services().store, services().stills, open_check(check_id)
    check.require_open()
    if len(check.pictured.pictures) + len(files) > MOST_PICTURES:
        raise InputError(f"A check holds {MOST_PICTURES} pictures. Send fewer, or take some back.")
    seen = read_photos(store, files, checker.draft, checker.game.id, services().faces)
    before, new_labels = check.tally.found, len(seen.cards.keys() - check.labels.keys())
    for photo in seen.photos:
        shared = stills.overlaps(photo.still, kept.of(check.pictured.pictures))
        with _editing(check_id) as check:
            kept.keep(stills.add_photo(check, photo, shared), photo.still)
    copies = [copy for photo in seen.photos for copy in photo.cards.values()]
    are_all_labelled = all(copy.label for copy in copies)
    if are_all_labelled and (copies or not services().faces.detectors(checker.game.id)):
        return f"Read {words.count(len(seen.cards), 'label')}, {new_labels} new. {seen.note}"
    read = words.count(sum(1 for copy in copies if copy.card), "card")
    return f"Read {read}, {(check.tally.found - before).total()} new. {seen.note}"


@blueprint.post("/photos")
def add_photos(check_id: str) -> Response:
    return forms.done(message=count_photos(check_id, forms.uploads("photos")))


@blueprint.get("/photos/<int:number>.jpg")
def photo(check_id: str, number: int) -> Response:
    kept = services().stills.of(open_check(check_id)[2].pictured.pictures).values()
    jpeg = next((still.jpeg for still in kept if still.number == number), b"")
    return Response(jpeg or abort(404, "That photo is no longer kept."), mimetype="image/jpeg")


@blueprint.post("/pictures/<picture_id>/take-back")
def take_back(check_id: str, picture_id: str) -> Response:
    with _editing(check_id) as check:
        check.take_back(picture_id)
    return forms.done(message="Taken back.")


@blueprint.post("/pictures/<picture_id>/answer")
def answer(check_id: str, picture_id: str) -> Response:
    with _editing(check_id) as check:
        check.answer(picture_id, AreOther.sent().other)
    return forms.done()


@blueprint.post("/unknown")
def leave_out_unknown(check_id: str) -> Response:
    with _editing(check_id) as check:
        for copy in check.pictured.copies.values():
            if not copy.card:
                check.leave_out(copy)
    return forms.done()


def _still(check: Check, picture_id: str) -> Still | None:
    return services().stills.of(check.pictured.pictures).get(picture_id)


@blueprint.post("/pictures/<picture_id>/<place>/ask")
def ask_name(check_id: str, picture_id: str, place: str) -> Response:
    _, checker, check = open_check(check_id)
    copy, still = check.pictured.at(picture_id, place), _still(check, picture_id)
    face = still.face_at(place) if still else None
    unread = assess(checker, check).comparison.missing
    dialog = render_template(
        "decks/name_card.html",
        ids={"check_id": check_id, "picture_id": picture_id, "place": place},
        copy=copy,
        card=copy.card and checker.catalog.card(copy.card),
        is_counted=counts(copy, check.labels),
        face="" if face is None else b64encode(stills.jpeg_of(face)).decode(),
        unread=checker.catalog.in_order(unread) if len(unread) <= MOST_SUGGESTED else [],
    )
    return jsonify(dialog=dialog)


@blueprint.post("/pictures/<picture_id>/<place>")
def name_card(check_id: str, picture_id: str, place: str) -> Response:
    checker, form = open_check(check_id)[1], Naming.sent()
    if form.leave_out:
        with _editing(check_id) as check:
            check.leave_out(check.pictured.at(picture_id, place))
        return forms.done(message="Left out. Tap it to count it after all.")
    card = checker.catalog.by_id.get(form.card) or card_meant(checker.catalog, form.title)
    with _editing(check_id) as check:
        copy = check.pictured.at(picture_id, place)
        is_news, before = copy.card != card.id, check.tally.found[card.id]
        check.name(picture_id, place, card.id)
    message = f"Counted as {card.title}."
    if is_news and check.tally.found[card.id] == before:
        message = f"Named {card.title}, but not added: another picture may show this same copy."
    if is_news:
        message += _teach(check_id, check, checker.game.id, picture_id, place)
    if form.has("title"):
        return jsonify(in_place=render_template("decks/card_named.html", message=message))
    return forms.done(message=message)


def _teach(check_id: str, check: Check, game: str, picture_id: str, place: str) -> str:
    """Says how it went. A face that fits a published image is not taught a second name."""
    copy, still = check.pictured.at(picture_id, place), _still(check, picture_id)
    faces, face = services().faces, still.face_at(place) if still else None
    read_as = still.faces[place].card if still and face is not None else None
    mistaught = [copy.taught] if copy.taught else []
    if face is not None and read_as and read_as != copy.card:
        mistaught += faces.taught_like(game, read_as, face)
    for face_id in mistaught:
        with suppress(NotFoundError):  # somebody has removed it already
            faces.forget(face_id)
    if not still or face is None or not copy.card or (read_as and not mistaught):
        return ""
    if not still.shows_all_of(place):
        return " To teach its face, show it whole and apart from the others."
    try:
        taught = faces.teach(game, copy.card, face, auth.audience())
    except InputError as error:
        return f" Its face was not taught. {error}"
    with services().store.decks.checks.editing(check_id) as stored, suppress(NotFoundError):
        stored.pictured.at(picture_id, place).taught = taught
    return " Its face is known from now on."
