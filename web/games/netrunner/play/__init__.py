"""A game of Netrunner: its pages and its demo."""

from web.games.netrunner.card_style import CARD_STYLE
from web.games.netrunner.play import demo, menus, moves, pages, setup
from web.tables.format_ui import FormatUI

GAME_UI = FormatUI(
    format=setup.FORMAT,
    title="Netrunner game",
    blurb="Two players. Clicks, credits and points are kept, and can go on stream.",
    folders=("netrunner/play",),
    new_page="/games/new",
    blueprints=(setup.blueprint, pages.blueprint, moves.blueprint, menus.blueprint),
    context=pages.context,
    overlay_parts={
        "pronouns": "Pronouns",
        "identities": "Identities",
        "clicks": "Clicks",
        "credits": "Credits",
        "hands": "Hand sizes",
        "statuses": "Tags, bad publicity and damage",
        "changes": "Why a number changed",
        "scored": "Scored cards",
        "turn": "Turn",
        "run": "Run",
        "winner": "Winner's banner",
    },
    card_style=CARD_STYLE,
    demo="netrunner",
    start_demo=demo.start_demo,
)
