"""The judges' pages for an event: its rules, its lists, and the checks made so far."""

import datetime
from collections.abc import Mapping

from flask import Blueprint, Response, abort, render_template, request, url_for

from assistant import words
from assistant.audience import HOST
from assistant.collection import Collection
from assistant.decks.checks import DeckEvent, Entrant
from assistant.decks.deck import Rules
from assistant.entering import Source, enter_lists, file_source, link_source
from assistant.errors import InputError
from assistant.files import csv_text
from assistant.judging import Judging, draft_event, in_turn
from assistant.log import MAX_NAME_LENGTH
from assistant.registry import GAMES, game_with_deck_format
from web import auth
from web.hub import decks_topic, table_topic
from web.live import follow
from web.pages import forms
from web.services import services

blueprint = Blueprint("decks", __name__, url_prefix="/decks")

MAX_LINKS = 50


@blueprint.before_request
def staff_only() -> None:
    auth.require_staff()


def open_event(event_id: str) -> Judging:
    """A draft's decks are hidden cards, so the host sees them only as the judge's view allows."""
    store = services().store
    judging = Judging(store, store.decks.events.get(event_id)[1])
    table_id = judging.event.table_id
    follow(decks_topic(event_id), "cameras", table_topic(table_id or ""))
    secret = table_id and store.tables.get(table_id).has_secrets
    if table_id and secret and auth.audience() == HOST and not store.tables.judge_view(table_id)[0]:
        abort(403, "These decks show the players' picks. Open that table's judge's view first.")
    return judging


def _rules(format_id: str) -> Rules:
    try:
        day = datetime.date.fromisoformat(request.form.get("on") or str(datetime.date.today()))
    except ValueError as error:
        raise InputError("Write the date as year-month-day.") from error
    return Rules(
        format=format_id,
        on=day,
        list=request.form.get("list", ""),
        faction_identities="faction_identities" in request.form,
        printed_limits="printed_limits" in request.form,
        numbers={
            name: forms.whole_number(f"number-{name}", setting.default)
            for name, setting in game_with_deck_format(format_id).decks.settings.items()
        },
    )


def _formats_open_to(judging: Judging) -> Mapping[str, str]:
    """A followed draft settles its decks' format. Other lists may go to any of their game's."""
    return {} if judging.event.table_id else judging.game.decks.formats


@blueprint.get("")
def index() -> str:
    events = dict(reversed(services().store.decks.events.all().items()))
    games = {key: game for game in GAMES.values() for key in game.decks.formats}
    return render_template(
        "deck_events.html",
        events=events,
        games=games,
        has_cards=any(services().store.cards.catalog(game).downloaded for game in GAMES.values()),
        today=datetime.date.today(),
        is_host=auth.audience() == HOST,
        judges=services().store.tokens.judges(),
    )


@blueprint.post("")
def create() -> Response:
    store, name = services().store, request.form.get("name", "").strip()[:MAX_NAME_LENGTH]
    event = DeckEvent(name=name or "Event", rules=_rules(request.form.get("format", "")))
    Judging(store, event).rules_used()
    return forms.done(url_for(".event", event_id=store.decks.events.add(None, event)))


@blueprint.post("/draft/<table_id>")
def of_draft(table_id: str) -> Response:
    return forms.done(url_for(".event", event_id=draft_event(services().store, table_id)))


@blueprint.get("/<event_id>")
def event(event_id: str) -> str:
    judging, decks = open_event(event_id), services().store.decks
    rows = [
        (
            key,
            entrant,
            judging.legality(entrant.deck, judging.pool(entrant)) if entrant.deck.cards else None,
        )
        for key, entrant in decks.entrants.all(event_id).items()
    ]
    # What needs the judge comes first: illegal lists, and those with no identity.
    rows.sort(key=lambda r: (not r[1].deck.cards or bool(r[2] and r[2].legal), in_turn(r[1])))
    return render_template(
        "deck_event.html",
        event_id=event_id,
        judging=judging,
        lists=judging.game.decks.lists(judging.rules.format, judging.catalog),
        formats=_formats_open_to(judging),
        rows=rows,
        checks=dict(reversed(decks.checks.all(event_id).items())),
    )


@blueprint.post("/<event_id>/rules")
def set_rules(event_id: str) -> Response:
    store, judging = services().store, open_event(event_id)
    old = judging.event
    rules = _rules(request.form.get("format", old.rules.format))
    if rules.format != old.rules.format:
        if rules.format not in _formats_open_to(judging):
            raise InputError("This event's lists can't be judged in that format.")
        rules = rules.model_copy(update={"list": ""})  # a ban list belongs to its format
    Judging(store, old.model_copy(update={"rules": rules})).rules_used()
    with store.decks.events.editing(event_id) as stored:
        stored.rules = rules
    return forms.done(message="Saved. Every list has been judged again.")


def _given_sources(judging: Judging) -> list[Source]:
    """Each upload, and the pasted text or each of its links."""
    sources = [file_source(data, name) for data, name in forms.uploads("files")]
    pasted = request.form.get("list", "")
    links = [link_source(judging.game, word) for word in pasted.split()]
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
    judging, entrants = open_event(event_id), services().store.decks.entrants
    player = request.form.get("player", "")
    entered = enter_lists(entrants, event_id, judging, _given_sources(judging), player)
    message = f"Loaded {words.count(entered.lists, 'list')}."
    if entered.replaced:
        message += f" {entered.replaced} replaced the same player's earlier list."
    if entered.repeated:
        message += (
            f" Already here, with the same cards: {words.join(entered.repeated)}. "
            "For another player with that list, type their name."
        )
    if entered.problems:
        raise InputError(*dict.fromkeys(entered.problems), message)
    return forms.done(message=message)


@blueprint.post("/lists/<list_id>")
def change_list(list_id: str) -> Response:
    entrants = services().store.decks.entrants
    event_id, entrant = entrants.get(list_id)
    judging = open_event(event_id)
    if "remove" in request.form and entrant.seat is None:
        entrants.remove(list_id)
        return forms.done(message="Removed. Its checks are kept.")
    title = request.form.get("identity", "").strip()
    identity = judging.identity_named(title).id if title else entrant.deck.identity
    with entrants.editing(list_id) as stored:
        stored.deck = stored.deck.model_copy(update={"identity": identity})
        if stored.seat is None:
            stored.player = (
                request.form.get("player", "").strip()[:MAX_NAME_LENGTH] or stored.player
            )
    return forms.done(message="Saved.")


@blueprint.post("/lists/<list_id>/labels")
def label_list(list_id: str) -> Response:
    """A changed list keeps the labels that were printed for the player's last one."""
    auth.require_host()
    store = services().store
    event_id, entrant = store.decks.entrants.get(list_id)
    judging = open_event(event_id)
    if judging.draft:
        raise InputError("A drafted deck's cards have the draft's labels.")
    cards = judging.catalog.in_order(judging.listed(entrant.deck).elements())
    others = store.collections.payloads()
    if entrant.collection_id is not None:
        old = store.collections.get(entrant.collection_id)
        store.collections.replace(new := old.holding(cards, others=others))
        page = url_for("collections.show", collection_id=entrant.collection_id)
        return forms.done(page, new.changes_from(old))
    # A weekly event has the same name and players every week, with other decks.
    taken = set(store.collections.names().values())
    usual = f"{entrant.title} at {judging.event.name}"[:MAX_NAME_LENGTH].strip()
    name = next(free for free in words.namesakes(usual, MAX_NAME_LENGTH) if free not in taken)
    empty = Collection.named(name, judging.game.id)
    collection_id = store.collections.add(empty.holding(cards, others=others))
    with store.decks.entrants.editing(list_id) as stored:
        stored.collection_id = collection_id
    page = url_for("collections.show", collection_id=collection_id)
    return forms.done(page, f"Made {words.count(len(cards), 'label')}.")


def export_deck(judging: Judging, entrant: Entrant) -> Response:
    site = request.args.get("site", "")
    write = judging.game.pool_exports.get(site) or abort(404, "There is no such export.")
    name = entrant.title
    cards = judging.with_identity(entrant.deck).copies(judging.catalog)
    return forms.download(write(f"Deck of {name}", cards), f"{name} - {site}.txt")


@blueprint.get("/lists/<list_id>.txt")
def export_list(list_id: str) -> Response:
    event_id, entrant = services().store.decks.entrants.get(list_id)
    return export_deck(open_event(event_id), entrant)


@blueprint.get("/<event_id>/checks.csv")
def export_checks(event_id: str) -> Response:
    judging = open_event(event_id)
    rows: list[list[object]] = [
        ["time", "player", "side", "judge", "match", "details", "list", "findings", "note", "rules"]
    ]
    for check in services().store.decks.checks.all(event_id).values():
        if r := check.result:
            legal = {True: "legal", False: "not legal", None: "not judged"}[r.legal]
            who = [check.entrant.player, check.entrant.side, r.judge]
            found = [r.verdict, r.summary, legal, " ".join(r.findings)]
            rows.append([r.time.isoformat(), *who, *found, r.note, r.rules_used])
    return forms.download_csv(csv_text(rows), f"{judging.event.name} - checks.csv")
