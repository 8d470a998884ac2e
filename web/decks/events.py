"""The judges' pages for an event: its rules, its lists, and the checks made so far."""

import datetime
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from flask import Blueprint, Response, abort, render_template, url_for

from assistant.cards.catalog import Card
from assistant.common.errors import InputError
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.common.files import csv_text
from assistant.common.names import tidy
from assistant.decks.checks import Check, DeckEvent, DeckList, Result
from assistant.decks.deck import Legality, Rules
from assistant.games.registry import GAMES, game_with_deck_format
from assistant.judging.checker import DeckChecker
from assistant.judging.drafted import draft_event, pool_of
from assistant.judging.entering import Batch, Source, file_source, link_source, settle
from assistant.judging.registered import EventLists, in_turn
from assistant.rules.audience import HOST
from assistant.store.hub import decks_topic, table_topic
from web.common import auth, edits, forms
from web.common.forms import Day, Export, Form, Given, ListForm, Trimmed, Whole
from web.common.live import follow
from web.common.services import services

blueprint = Blueprint("decks", __name__, url_prefix="/decks")

MAX_LINKS = 50


class EventForm(Form):
    name: Trimmed = ""
    format: str = ""
    on: Day | None = None
    list: str = ""
    number: dict[str, Whole]  # the game's deck settings

    def applied_to(self, rules: Rules) -> Rules:
        """With what the form's user changed."""
        changes = {name: self.edited(name, getattr(rules, name)) for name in ("format", "list")}
        changes["on"] = self.edited("on", None) or rules.on
        changes["numbers"] = rules.numbers | {
            name: self.number.get(name, setting.default)
            for name, setting in game_with_deck_format(changes["format"]).decks.settings.items()
            if edits.changed(f"number-{name}")
        }
        # A form that doesn't show a switch has nothing to say about it.
        for name in ("faction_identities", "printed_limits"):
            if not edits.as_drawn("on") or edits.as_drawn(name) is not None:
                changes[name] = edits.ticked(name, getattr(rules, name))
        return rules.model_copy(update=changes)


class PlayersList(ListForm):
    player: str = ""
    identity: Trimmed = ""
    discard: Given = False
    remove: Given = False

    @property
    def name(self) -> str:
        return tidy(self.player)[:MAX_NAME_LENGTH].strip()


class CameraUse(Form):
    stop: Given = False


@dataclass(frozen=True)
class Registered:
    """One of an event's lists, as the pages show it."""

    key: str
    deck_list: DeckList
    checker: DeckChecker
    checked: Result | None  # the latest check of the list as it stands

    @classmethod
    def all(cls, checker: DeckChecker, lists: EventLists) -> list[Self]:
        return [cls(key, x, checker, lists.latest_result(key)) for key, x in lists.current.items()]

    @cached_property
    def legality(self) -> Legality | None:
        if not self.deck_list.deck.cards:
            return None
        return self.checker.legality(self.deck_list.deck, pool_of(self.checker, self.deck_list))

    @property
    def identity(self) -> Card | None:
        """A drafter who has chosen none has the usual one."""
        checker, deck = self.checker, self.deck_list.deck
        if deck.identity:
            return checker.catalog.card(deck.identity)
        cube = checker.draft.header.listed_cards if checker.draft else ()
        allowed = checker.identities([card for card in cube if card.side == self.deck_list.side])
        return allowed[0] if allowed else None


@blueprint.before_request
def staff_only() -> None:
    auth.require_staff()


def open_event(event_id: str) -> DeckChecker:
    """A draft's decks are hidden cards, so the host sees them only as the judge's view allows."""
    store = services().store
    checker = DeckChecker(store, store.decks.events.get(event_id)[1])
    table_id = checker.event.table_id
    follow(decks_topic(event_id), "cameras", table_topic(table_id or ""))
    secret = table_id and store.tables.get(table_id).has_secrets
    if table_id and secret and auth.audience() == HOST and not store.tables.judge_view(table_id)[0]:
        abort(403, "These decks show the players' picks. Open that table's judge's view first.")
    return checker


def open_check(check_id: str) -> tuple[str, DeckChecker, Check]:
    event_id, check = services().store.decks.checks.get(check_id)
    return event_id, open_event(event_id), check


@contextmanager
def editing_check(check_id: str) -> Iterator[Check]:
    """For a check that is under way. Call `open_check` first, which refuses who may not see it."""
    with services().store.decks.checks.editing(check_id) as check:
        check.require_open()
        yield check


def lists_of(event_id: str) -> EventLists:
    return EventLists(services().store.decks, event_id)


def _formats_open_to(checker: DeckChecker) -> Mapping[str, str]:
    """A followed draft settles its decks' format. Other lists may go to any of their game's."""
    return {} if checker.event.table_id else checker.game.decks.formats


@blueprint.get("")
def index() -> str:
    store = services().store
    return render_template(
        "decks/events.html",
        events=dict(reversed(store.decks.events.all().items())),
        games={key: game for game in GAMES.values() for key in game.decks.formats},
        has_cards=any(store.cards.catalog(game).downloaded for game in GAMES.values()),
        today=datetime.date.today(),
        judges=store.tokens.judges(),
    )


@blueprint.post("")
def create() -> Response:
    store, form = services().store, EventForm.sent()
    rules = form.applied_to(Rules(format="", on=datetime.date.today()))
    event = DeckEvent(name=form.name[:MAX_NAME_LENGTH] or "Event", rules=rules)
    DeckChecker(store, event).rules_used()
    return forms.done(url_for(".event", event_id=store.decks.events.add(event)))


@blueprint.post("/draft/<table_id>")
def of_draft(table_id: str) -> Response:
    return forms.done(url_for(".event", event_id=draft_event(services().store, table_id)))


@blueprint.get("/<event_id>")
def event(event_id: str) -> str:
    checker, registered = open_event(event_id), lists_of(event_id)

    def turn(row: Registered) -> tuple[object, ...]:
        """What needs the judge comes first: illegal lists, and those with no identity."""
        is_fine = not row.deck_list.deck.cards or bool(row.legality and row.legality.legal)
        return is_fine, in_turn(row.deck_list)

    return render_template(
        "decks/event.html",
        event_id=event_id,
        checker=checker,
        lists=checker.game.decks.lists(checker.rules.format, checker.catalog),
        formats=_formats_open_to(checker),
        rows=sorted(Registered.all(checker, registered), key=turn),
        registered=registered,
    )


@blueprint.post("/<event_id>/rules")
def set_rules(event_id: str) -> Response:
    store, checker = services().store, open_event(event_id)
    old, rules = checker.rules, EventForm.sent().applied_to(checker.rules)
    if rules.format != old.format:
        if rules.format not in _formats_open_to(checker):
            raise InputError("This event's lists can't be judged in that format.")
        if rules.list not in checker.game.decks.lists(rules.format, checker.catalog):
            rules = rules.model_copy(update={"list": ""})  # a ban list belongs to its format
    DeckChecker(store, checker.event.model_copy(update={"rules": rules})).rules_used()
    with store.decks.events.editing(event_id) as stored:
        changes = {name: value for name, value in rules if value != getattr(old, name)}
        stored.rules = stored.rules.model_copy(update=changes)
    return forms.done(message="Saved. Every list has been judged again.")


def _given_sources(checker: DeckChecker, pasted: str) -> list[Source]:
    """Each upload, and the pasted text or each of its links."""
    sources = [file_source(data, name) for data, name in forms.uploads("files")]
    links = [link_source(checker.game, word) for word in pasted.split()]
    if links and all(links):
        if auth.audience() != HOST or len(links) > MAX_LINKS:
            raise InputError(f"Only the host can fetch links, and {MAX_LINKS} at a time.")
        sources += filter(None, links)
    elif links:
        sources.append(Source("The pasted list", pasted.encode))
    if not sources:
        raise InputError("Choose some files, or paste a list or a link.")
    return sources


@blueprint.post("/<event_id>/lists")
def load_lists(event_id: str) -> Response:
    checker, form = open_event(event_id), PlayersList.sent()
    batch = Batch(services().store.decks, event_id, checker)
    for source in _given_sources(checker, form.pasted):
        batch.enter(source, form.player)
    if batch.problems:
        raise InputError(*dict.fromkeys(batch.problems), batch.outcome)
    return forms.done(message=batch.outcome)


@blueprint.post("/<event_id>/waiting/<question>")
def say_whose(event_id: str, question: str) -> Response:
    open_event(event_id)
    form = PlayersList.sent()
    if not form.discard and not form.name:
        raise InputError("Type the player's name.")
    player = None if form.discard else form.name
    settle(services().store.decks, event_id, question, player)
    return forms.done(message="Saved." if player else "Discarded.")


@blueprint.post("/lists/<list_id>")
def change_list(list_id: str) -> Response:
    decks, form = services().store.decks, PlayersList.sent()
    event_id, deck_list = decks.lists.get(list_id)
    checker = open_event(event_id)
    if form.remove and deck_list.seat is None:
        decks.lists.remove(list_id)
        return forms.done(message="Removed. Its checks and labels are kept.")
    identity = checker.identity_named(form.identity) if form.identity else None
    if identity and identity.side != deck_list.side:
        raise InputError(f'"{identity.title}" is no {deck_list.side.title()} identity.')
    if deck_list.seat is None and edits.changed("player") and form.name:
        decks.lists.give(list_id, form.name)
    if identity:
        with decks.lists.editing(list_id) as stored:
            stored.deck = stored.deck.model_copy(update={"identity": identity.id})
    return forms.done(message="Saved.")


def export_deck(checker: DeckChecker, deck_list: DeckList) -> Response:
    site = Export.sent().site
    write = checker.game.pool_exports.get(site) or abort(404, "There is no such export.")
    name = deck_list.title
    cards = checker.with_identity(deck_list.deck).copies(checker.catalog)
    return forms.download(write(f"Deck of {name}", cards), f"{name} - {site}.txt")


@blueprint.get("/lists/<list_id>.txt")
def export_list(list_id: str) -> Response:
    event_id, deck_list = services().store.decks.lists.get(list_id)
    return export_deck(open_event(event_id), deck_list)


@blueprint.get("/<event_id>/checks.csv")
def export_checks(event_id: str) -> Response:
    checker = open_event(event_id)
    rows: list[list[object]] = [
        ["time", "player", "side", "judge", "match", "details", "list", "findings", "note", "rules"]
    ]
    for check in services().store.decks.checks.all(event_id).values():
        if r := check.result:
            legal = {True: "legal", False: "not legal", None: "not judged"}[r.legal]
            who = [check.deck_list.player, check.deck_list.side, r.judge]
            found = [r.verdict, r.summary, legal, " ".join(r.findings)]
            rows.append([r.time.isoformat(), *who, *found, r.note, r.rules_used])
    return forms.download_csv(csv_text(rows), f"{checker.event.name} - checks.csv")
