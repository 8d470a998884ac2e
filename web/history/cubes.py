"""A cube's history. The host may be playing, so nothing here rests on a card that is secret."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for

from assistant.games.registry import GAMES, game_named
from assistant.history import figures
from assistant.history.balance import Breakdown, Group, breakdowns
from assistant.history.figures import CardFigures, PastDraft
from assistant.labels.collection import Collection
from assistant.rules.balance import TYPE, Aspect
from assistant.store.hub import TABLE_LIST
from web.common import auth, sortable
from web.common.forms import Form
from web.common.live import follow
from web.common.services import services
from web.common.sortable import Column, SortableTable
from web.history import plots
from web.history.columns import card_columns, figure_columns

blueprint = Blueprint("history", __name__, url_prefix="/history")
blueprint.before_request(auth.require_host)

SHORT_LIST = 10
DRAFTS_AT_FIRST = 30
WAITING_SHOWN = 3
FIGURES: dict[str, Column[CardFigures]] = figure_columns(lambda each: each)
CARD_FIGURES = (
    *("Average pick", "Seen", "Picked", "Picks in order"),
    *("Made a deck", "Decks", "Pools"),
    *("Win rate", "Wins", "Games"),
)

Page = str | Response


class Choice(Form):
    side: str = ""


@dataclass(frozen=True)
class Shown:
    """A cube, with its cards of the side that the address chooses."""

    key: int
    cube: Collection
    sides: list[str]
    side: str
    cards: list[CardFigures]

    @classmethod
    def of(cls, key: int) -> "Shown":
        store = services().store
        cube = store.collections.get(key)
        cards = store.history.cards(key, cube)
        sides = sorted({each.card.side for each in cards})
        side = chosen if (chosen := Choice.sent().side) in sides else ""
        return cls(key, cube, sides, side, [x for x in cards if side in ("", x.card.side)])

    def name(self, table: str) -> str:
        return " - ".join(filter(None, (self.cube.name, self.side.title(), table)))

    @property
    def card_columns(self) -> list[Column[CardFigures]]:
        return card_columns(self.cube.game, lambda each: each.card)

    def page(self, template: str, tables: Sequence[SortableTable[Any]], **context: Any) -> Page:
        sample = services().store.history.sample(self.key)
        return sortable.page(template, tables, shown=self, sample=sample, least=figures, **context)


@blueprint.get("")
def index() -> str:
    store = services().store
    cubes = {key: each for key, each in store.collections.all().items() if not each.seats}
    samples = {key: store.history.sample(key) for key in cubes}
    away = store.collections.put_away()
    offered = [key for key in cubes if samples[key].drafts or key not in away]
    offered.sort(key=lambda key: (key in away, not samples[key].drafts))
    cubes = {key: cubes[key] for key in offered}
    return render_template("history/index.html", cubes=cubes, samples=samples, games=GAMES)


@blueprint.get("/<int:collection_id>")
def overview(collection_id: int) -> Page:
    follow(TABLE_LIST)  # putting a table away lets its decks in
    shown = Shown.of(collection_id)
    present = [each for each in shown.cards if each.copies]
    usual = figures.usual_win_rates(present)
    about = "The win rate of all cards of its side"
    offered = dict(FIGURES)
    offered["Usual"] = Column("Usual", lambda x: usual[x.card.side], percent=True, about=about)

    def short_list(
        key: str, title: str, cards: list[CardFigures], *columns: str
    ) -> SortableTable[CardFigures]:
        chosen = [*shown.card_columns, *(offered[name] for name in columns)]
        return SortableTable(key, shown.name(title), chosen, cards)

    first, last = figures.first_and_last(present, SHORT_LIST)
    winners = figures.most_winning(present, SHORT_LIST)
    tables = [
        short_list("first", "cards that go first", first, "Average pick", "Picks in order"),
        short_list("last", "cards that go last", last, "Average pick", "Picks in order"),
        short_list(
            "unplayed", "cards never played", figures.never_played(present), "Pools", "Average pick"
        ),
        short_list("winners", "cards in winning decks", winners, "Win rate", "Usual", "Games"),
    ]

    played = (each for each in present if each.has_enough_pools)
    tested = (each for each in present if each.has_enough_games)
    return shown.page(
        "history/overview.html",
        tables,
        played=plots.against_average_pick(played, lambda x: (x.decks, x.pools), shown.sides),
        won=plots.against_average_pick(tested, lambda x: (x.wins, x.games), shown.sides),
        frame=plots,
        waiting=services().store.history.drafts(collection_id, WAITING_SHOWN, only_waiting=True),
    )


@blueprint.get("/<int:collection_id>/cards")
def cards(collection_id: int) -> Page:
    shown = Shown.of(collection_id)
    title, card_id = shown.card_columns
    marked = replace(title, value=lambda x: x.card.title + ("" if x.copies else " (left the cube)"))
    aspects = game_named(shown.cube.game).balance
    columns: list[Column[CardFigures]] = [
        title if sortable.CSV_ARGUMENT in request.args else marked,
        card_id,
        *(FIGURES[name] for name in CARD_FIGURES),
        Column("Copies", lambda x: x.copies, about="In the cube now"),
        Column("Side", lambda x: x.card.side.title(), csv_only=True),
        *(_aspect_column(aspect) for aspect in aspects),
    ]
    table = SortableTable("cards", shown.name("cards"), columns, shown.cards, "Average pick")
    return shown.page("history/cards.html", [table])


def _aspect_column(aspect: Aspect) -> Column[CardFigures]:
    return Column(aspect.title, lambda x: aspect.group_of(x.card), csv_only=aspect is not TYPE)


@blueprint.get("/<int:collection_id>/balance")
def balance(collection_id: int) -> Page:
    shown = Shown.of(collection_id)
    found = list(breakdowns(shown.cards, game_named(shown.cube.game).balance))
    of_group: dict[str, Column[tuple[Breakdown, Group]]] = figure_columns(lambda x: x[1].figures)
    columns: list[Column[tuple[Breakdown, Group]]] = [
        Column("Group", lambda x: f"{x[0].title}: {x[1].name}"),
        Column("Copies", lambda x: x[1].figures.copies),
        Column("Share", lambda x: x[1].share, percent=True),
        *(of_group[name] for name in ("Average pick", "Picks in order", "Made a deck", "Pools")),
    ]
    rows = [(breakdown, group) for breakdown in found for group in breakdown.groups]
    table = SortableTable("balance", shown.name("balance"), columns, rows)
    return shown.page("history/balance.html", [table], breakdowns=found)


@blueprint.get("/<int:collection_id>/drafts")
def drafts(collection_id: int) -> Page:
    shown = Shown.of(collection_id)
    columns: list[Column[PastDraft]] = [
        Column(
            "Draft",
            lambda x: x.name or "Draft",
            link=lambda x: url_for("past_drafts.show", table_id=x.table_id),
        ),
        Column("Date", lambda x: x.date),
        Column("Players", lambda x: x.seats),
        Column("Picks", lambda x: x.picks),
        Column("Decks", lambda x: None if x.is_waiting else x.decks, about="Blank while secret"),
        Column("Results", lambda x: None if x.is_waiting else x.games, about="Two for each game"),
    ]
    past = services().store.history.drafts(collection_id)
    table = SortableTable(
        "drafts", f"{shown.cube.name} - drafts", columns, past, most=DRAFTS_AT_FIRST
    )
    return shown.page("history/drafts.html", [table])
