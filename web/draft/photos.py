"""The host's photos of packs, piles and returned cards. No picture is kept, and no card shown."""

import secrets
from collections import Counter, deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from threading import Lock
from typing import Literal

from flask import Blueprint, Response, current_app

from assistant.common import words
from assistant.common.errors import InputError
from assistant.decks.pictured import Copy
from assistant.draft import packup, spreads
from assistant.draft.report import DraftReport
from assistant.draft.shown import Shown, drafted_cards
from assistant.rules.audience import HOST
from assistant.rules.formats import Outcome, check_exists
from assistant.rules.log import Event, voided
from assistant.sightings.sighting import Sighting
from assistant.store.hub import table_topic
from assistant.table.table import Table
from web.common import auth, forms
from web.common.forms import SeatForm
from web.common.services import services
from web.draft.pages import Answer
from web.scanning import stills
from web.scanning.faces import how_to_get_images
from web.scanning.photos import read_photos
from web.scanning.stills import Photo

blueprint = Blueprint("draft_photos", __name__, url_prefix="/tables/<table_id>/photos")
blueprint.before_request(auth.require_host)

MOST_PHOTOS = 100  # at a time


class PhotosOf(SeatForm):
    kind: Literal["pack", "pile", "packup"]


@dataclass(frozen=True)
class Spread:
    """One pack, one pile or some returned cards, from photos that have lost their pixels."""

    kind: str
    seat: int | None
    photos: Sequence[Photo]
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def name(self) -> str:
        return words.join(photo.name for photo in self.photos)


@dataclass
class Tray:
    """One table's photos. A question about one holds up the rest, since they may overlap it."""

    waiting: deque[Spread] = field(default_factory=deque)
    recorded: dict[int, Spread] = field(default_factory=dict)  # by the event that each became
    lock: Lock = field(default_factory=Lock)


def _tray(table_id: str) -> Tray:
    trays: dict[str, Tray] = current_app.extensions.setdefault("draft_photos", {})
    return trays.setdefault(table_id, Tray())


@blueprint.app_template_global()
def photo_question(table_id: str) -> tuple[Spread, Outcome, int] | None:
    """The spread that is in doubt, what is asked about it, and how many wait behind it."""
    tray, table = _tray(table_id), services().store.tables.get(table_id)
    with tray.lock:
        if not tray.waiting:
            return None
        return tray.waiting[0], _question(table, tray), len(tray.waiting) - 1


@blueprint.app_template_global()
def photo_of(table_id: str, number: int) -> str:
    """The name of the photo that became this event, if one did."""
    spread = _tray(table_id).recorded.get(number)
    return spread.name if spread else ""


def _question(table: Table, tray: Tray) -> Outcome:
    """It is asked afresh each time, since an undo or a typed card may have cleared it up."""
    outcome = _meaning(table, tray, tray.waiting[0])
    answers = {"Record it": outcome.event} if outcome.event else outcome.answers
    return Outcome((), question=outcome.question or "It is not recorded yet.", answers=answers)


def _sightings(table: Table, copies: Collection[Copy]) -> list[Sighting]:
    """A label from some other collection still says which card it is."""
    tables, labels = services().store.tables, table.state.header.labels
    return [
        Sighting.of_label(copy.label)
        if copy.label and copy.label in labels
        else Sighting(place, 0, 0, 1, card=copy.card, facts=tables.card_at(table, copy.card))
        for place, copy in enumerate(copies)
        if copy.card
    ]


def _meaning(table: Table, tray: Tray, spread: Spread) -> Outcome:
    if spread.kind == "packup":
        return _returned(table, tray, spread.photos[0])
    draft, seen = table.state.draft, _sightings(table, stills.each_card_once(spread.photos))
    if not (shown := Shown.of(drafted_cards(draft, seen))):
        return Outcome((), question="It shows no card that is drafted.")
    if spread.kind == "pile" and spread.seat:
        return spreads.as_pile(draft, shown, spread.seat, ())
    return spreads.as_pack(draft, shown, spread.seat, ())


def _returned(table: Table, tray: Tray, photo: Photo) -> Outcome:
    """Cards that lie as they did in an earlier photo are the same cards."""
    draft, undone = table.state.draft, voided(table.events)
    standing = (spread for number, spread in tray.recorded.items() if number not in undone)
    earlier = [spread.photos[0].still for spread in standing if spread.kind == "packup"]
    new = stills.not_in(photo, earlier)
    shown = Shown.of(packup.expected_back(draft, _sightings(table, new)))
    if not shown:
        return Outcome(())
    # A strip of overlap can be too narrow to show how the cards lie.
    beside = [x for x in earlier[-1:] if len(stills.not_in(photo, [x])) == len(photo.cards)]
    alike = Counter(face.card for still in beside for face in still.faces.values() if face.card)
    return packup.returned(draft, shown, maybe_again=alike)


def _work_through(table_id: str, tray: Tray, answered: Event | None = None) -> str:
    """Record spreads until one needs an answer. Gives what to tell the host."""
    tables, cards = services().store.tables, 0
    while tray.waiting:
        spread = tray.waiting[0]
        outcome = (
            Outcome((), answered) if answered else _meaning(tables.get(table_id), tray, spread)
        )
        if outcome.question:
            break
        answered = None
        tray.waiting.popleft()
        if event := outcome.event:
            number = tables.append(table_id, event.as_json(), HOST)
            cards += event.card_count
            tray.recorded[number] = spread
    services().hub.notify(table_topic(table_id))
    asked = f" {tray.waiting[0].name} needs an answer." if tray.waiting else ""
    return f"Recorded {words.count(cards, 'card')}.{asked}" if cards or not asked else asked.strip()


@blueprint.post("")
def add(table_id: str) -> Response:
    """Each photo is one pack. A pile may take several."""
    store, form, files = services().store, PhotosOf.sent(), forms.uploads("photos")
    table, tray = store.tables.get(table_id), _tray(table_id)
    if not isinstance(table.state, DraftReport):
        raise InputError("This table has no packs to photograph.")
    check_exists("seat", form.seat, table.state.draft.size)
    if form.kind == "pile" and not form.seat:
        raise InputError("Choose the seat whose pile this is.")
    if not 0 < len(files) <= MOST_PHOTOS - len(tray.waiting):
        raise InputError(f"Choose 1 to {MOST_PHOTOS} photos, counting those that wait for answers.")
    faces = services().faces if table.rules.wants_faces(table.header) else None
    read = read_photos(store, files, table.state.draft, table.game.id, faces).photos
    if blank := [x.name for x in read if not any(copy.card for copy in x.cards.values())]:
        raise InputError(
            f"Nothing was recorded: no card was read in {words.join(blank)}.", _why(table)
        )
    photos = [replace(photo, still=replace(photo.still, jpeg=b"")) for photo in read]
    groups = [photos] if form.kind == "pile" else [[photo] for photo in photos]
    with tray.lock:
        tray.waiting.extend(Spread(form.kind, form.seat or None, group) for group in groups)
        return forms.done(message=_work_through(table_id, tray))


def _why(table: Table) -> str:
    if not table.rules.wants_faces(table.header):
        return "This table was set up to read only labels."
    if services().faces.status(table.game.id).state == "none":
        return f"There are no card images, so only labels are read. {how_to_get_images(table.game)}"
    return "Try again from straight above, closer and without glare, or type the titles."


@blueprint.post("/answer")
def answer(table_id: str) -> Response:
    """Any choice but the question's own answers drops the photo."""
    tray, form = _tray(table_id), Answer.sent()
    table = services().store.tables.get(table_id)
    with tray.lock:
        if not tray.waiting or tray.waiting[0].id != form.question:
            raise InputError("That photo has been dealt with. Look again.")
        event = _question(table, tray).answers.get(form.choice)
        if form.choice and not event:
            raise InputError("The question about that photo has changed. Look again.")
        if not event:
            tray.waiting.popleft()
        return forms.done(message=_work_through(table_id, tray, event))
