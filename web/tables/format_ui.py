"""What a kind of table gives the dashboard. Each is in `web/games`, and listed in its registry."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flask import Blueprint, abort, current_app, request

from assistant.rules.audience import Audience
from assistant.store import Store
from assistant.table.table import Table
from web.common.services import Services, services


@dataclass(frozen=True, eq=False)
class CardStyle:
    """How a game's cards are drawn as text. Facts go by their names in `Card.facts`."""

    sheet: str = ""  # a static file with its colours, emblems and symbols
    faction: str = ""  # the fact that chooses the colour
    prices: Sequence[str] = ("cost",)
    numbers: Mapping[str, str] = field(default_factory=dict)  # captions by fact, for the foot
    totals: Sequence[str] = ()  # more facts for the foot, left out when they are empty
    symbols: Collection[str] = ()  # words in square brackets that `sheet` can draw
    words: Mapping[str, str] = field(default_factory=dict)  # others, with what to write for them
    line_symbol: str = ""  # one that starts a new line after a sentence


@dataclass(frozen=True)
class FormatUI:
    """CONTRIBUTING.md lists the templates that shared pages look for in its `folders`."""

    format: str
    title: str
    blurb: str  # one sentence, for choosing what to start
    folders: Sequence[str]  # of templates; the first that has a template supplies it
    new_page: str  # the address of its set-up page
    blueprints: Sequence[Blueprint]  # their routes with a `table_id` serve only this format
    context: Callable[[Table, Audience], Mapping[str, Any]] = lambda table, audience: {}
    overlay_parts: Mapping[str, str] = field(default_factory=dict)  # titles by `data-part`
    counts_cards_back: bool = False  # its results page offers the pack-up
    gives_pools: bool = False  # so a tournament may take its players
    # For a tournament's new pod, from the host's form: given its side, and whether it has a cube.
    pod_settings: Callable[[str, bool], dict[str, Any]] | None = None
    card_style: CardStyle | None = None  # one of a game's formats gives it for them all
    demo: str = ""  # the NAME in `tableside demo --game NAME`
    start_demo: Callable[[Services], object] | None = None
    demo_history: Callable[[Store], object] | None = None  # adds past events to a started demo

    def templates(self, name: str) -> list[str]:
        return [f"{folder}/{name}" for folder in self.folders]


def format_uis() -> Mapping[str, FormatUI]:
    """By format."""
    found: Mapping[str, FormatUI] = current_app.extensions["tableside.format_uis"]
    return found


def keep_to_own_tables() -> None:
    table_id = (request.view_args or {}).get("table_id")
    blueprint = current_app.blueprints.get(request.blueprint or "")
    owners = [ui.format for ui in format_uis().values() if blueprint in ui.blueprints]
    if table_id and owners and services().store.tables.get(table_id).header.format not in owners:
        abort(404, "This kind of table has no such page.")
