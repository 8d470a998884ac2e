"""Making a tournament, changing its settings, and moving results in and out."""

import datetime
import json

from flask import Response, abort, render_template, url_for

from assistant.common.errors import InputError, explained
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.common.names import tidy
from assistant.decks.checks import DeckEvent
from assistant.decks.deck import Rules as DeckRules
from assistant.games.registry import GAMES, game_with_deck_format
from assistant.judging.checker import DeckChecker
from assistant.tournament import exporting, roster, rounds
from assistant.tournament.model import Rules, Tournament
from web.common import auth, edits, forms
from web.common.forms import Day, Form, Switch, Whole
from web.common.services import services
from web.tournament import page, pods, tracking
from web.tournament.decks import Decks
from web.tournament.page import PREFIX
from web.tournament.players import sign_up_all
from web.tournament.styles import STYLES, USUAL_PLAY, play_of, style_of

blueprint = page.new_blueprint("tournament_setup")
blueprint.before_request(auth.require_host)


class TournamentForm(Form):
    name: str = ""
    date: Day | None = None
    style: str = ""
    table: list[str]  # whose players it starts with
    players: str = ""  # one a line
    decks: str = ""  # a key of `_deck_choices`
    rounds: Whole = 0
    target: Whole = 0
    minutes: Whole = 0

    @property
    def title(self) -> str:
        return tidy(self.name)[:MAX_NAME_LENGTH] or "Tournament"

    @property
    def rules(self) -> Rules:
        if self.style not in STYLES:
            raise InputError("Choose how the players are paired.")
        return STYLES[self.style].rules


def _deck_choices() -> dict[str, dict[str, str]]:
    """Where lists can be registered: titles by value, under their headings."""
    events = services().store.decks.events.all()
    loaded = {f"event:{key}": event.name for key, event in events.items() if not event.table_id}
    return {"Lists that are loaded already": loaded} | {
        game.title: {
            f"format:{key}": title
            for key, title in game.decks.formats.items()
            if all(table_format.id != key for table_format in game.formats)
        }
        for game in GAMES.values()
    }


def _deck_event(tournament: Tournament, choice: str) -> str | None:
    """The deck event that was chosen, which for a format is a new one."""
    store, (kind, _, key) = services().store, choice.partition(":")
    if not choice:
        return None
    if kind == "event":
        event = store.decks.events.get(key)[1]
    else:
        event = DeckEvent(name=tournament.name, rules=DeckRules(format=key, on=tournament.date))
    pods.require_fitting_game(tournament, game_with_deck_format(event.rules.format))
    if event.table_id:
        raise InputError("Those are a draft's decks. Add that table's players instead.")
    if kind == "event":
        return key
    DeckChecker(store, event).rules_used()
    return store.decks.events.add(event)


def _date_lists(tournament: Tournament) -> None:
    """Have its lists judged by the ban list of its date, unless their event names another."""
    events = services().store.decks.events
    if tournament.deck_event and events.find(tournament.deck_event):
        with events.editing(tournament.deck_event) as event:
            event.rules = event.rules.model_copy(update={"on": tournament.date})


def _opened(tournament: Tournament, message: str = "") -> Response:
    tournament_id = services().store.tournaments.add(tournament)
    return forms.done(url_for("tournaments.show", tournament_id=tournament_id), message)


@blueprint.get("/tournaments/new")
def new() -> str:
    store = services().store
    chosen = {table_id: store.tables.get(table_id) for table_id in TournamentForm.sent().table}
    first = next(iter(chosen.values()), None)
    return render_template(
        "tournament/new.html",
        styles=STYLES,
        usual_style=pods.usual_style(first) if first else next(iter(STYLES)),
        name=first.header.name if first else "",
        tables=pods.recent_tables() | chosen,
        chosen=chosen,
        deck_choices=_deck_choices(),
        today=datetime.date.today(),
    )


@blueprint.post("/tournaments")
def create() -> Response:
    form = TournamentForm.sent()
    date = form.date or datetime.date.today()
    tournament = Tournament(name=form.title, date=date, rules=form.rules)
    for table_id in form.table:
        pods.take_players(tournament, table_id)
    sign_up_all(tournament, form.players.splitlines())
    tournament.deck_event = _deck_event(tournament, form.decks)
    if not tournament.players:
        sign_up_all(tournament, Decks(tournament).strays)
    # Lists that were loaded for another day keep it, unless the host has given a date.
    if form.edited("date", None):
        _date_lists(tournament)
    return _opened(tournament)


@blueprint.post("/tournaments/import")
def import_results() -> Response:
    tournament = USUAL_PLAY.read_results(*forms.upload())
    roster.number_namesakes(tournament)
    if tournament.date == datetime.date.today():  # as for a file with no date that we can read
        return _opened(tournament, "Imported, and dated today. Settings can change that.")
    return _opened(tournament)


@blueprint.get(f"{PREFIX}/settings")
def settings() -> str:
    tournament, choices = page.load(), _deck_choices()
    chosen = f"event:{tournament.deck_event}"
    return page.render(
        "settings",
        tournament,
        styles={key: s for key, s in STYLES.items() if s.rules.sides == tournament.rules.sides},
        own_style=style_of(tournament.rules),
        planned=rounds.planned_rounds(tournament),
        target=tracking.target_of(tournament),
        deck_choices=choices,
        chosen_decks=chosen if any(chosen in group for group in choices.values()) else "",
        checker=Decks(tournament).checker,
    )


@blueprint.post(f"{PREFIX}/settings")
def save_settings() -> Response:
    form = TournamentForm.sent()
    with page.editing() as tournament:
        old_date, tournament.rules = tournament.date, _changed_rules(tournament, form)
        if edits.changed("name"):
            tournament.name = form.title
        if not (date := form.edited("date", old_date)):
            raise InputError("Write the date as year-month-day.")
        tournament.date = date
        if edits.changed("decks"):
            tournament.deck_event = _deck_event(tournament, form.decks)
            tournament.lists_open_to = []  # these are not the lists that the host opened
    if tournament.date != old_date:
        _date_lists(tournament)
    return forms.done(url_for(".settings"), "Saved.")


@blueprint.post(f"{PREFIX}/date-lists")
def date_lists() -> Response:
    _date_lists(page.load())
    return forms.done(message="Every list has been judged again.")


def _changed_rules(tournament: Tournament, form: TournamentForm) -> Rules:
    old = tournament.rules
    new = form.rules if edits.changed("style") else old
    numbers = {name: form.edited(name, getattr(old, name)) or None for name in ("rounds", "target")}
    minutes = form.edited("minutes", old.minutes)
    if style_of(new) != style_of(old):
        if tournament.rounds or new.sides != old.sides:
            raise InputError("The pairing system can change only before round 1, for one like it.")
        tournament.taken_back = []
        if minutes == old.minutes == STYLES[style_of(old)].rules.minutes:  # nobody chose them
            minutes = new.minutes
    with explained():
        return Rules.model_validate(new.model_dump() | numbers | {"minutes": minutes})


@blueprint.post(f"{PREFIX}/put-away")
def put_away() -> Response:
    with page.editing() as tournament:
        tournament.put_away = Switch.sent().on
    services().store.tables.set_put_away(tournament.table_ids, tournament.put_away)
    return forms.done()


def _identities(tournament: Tournament) -> exporting.Identities:
    decks = Decks(tournament)
    return {key: decks.identities(player) for key, player in tournament.players.items()}


@blueprint.get(f"{PREFIX}/results.json")
def export_json() -> Response:
    tournament = page.load()
    play = play_of(tournament.rules) or abort(404, "No site takes this kind of results.")
    results = play.write_results(tournament, _identities(tournament))
    return forms.download(json.dumps(results, indent=1), f"{tournament.name}.json")


@blueprint.get(f"{PREFIX}/standings.csv")
def export_standings() -> Response:
    tournament = page.load()
    text = exporting.standings_csv(tournament, _identities(tournament))
    return forms.download_csv(text, f"{tournament.name} - standings.csv")


@blueprint.get(f"{PREFIX}/games.csv")
def export_games() -> Response:
    tournament = page.load()
    return forms.download_csv(exporting.results_csv(tournament), f"{tournament.name} - games.csv")
