"""Dimensional Rift's pages and demo."""

from assistant.games.rift.setup import FORMAT
from web.games.rift import demo, pages, setup
from web.tables.format_ui import FormatUI

FORMAT_UIS = (
    FormatUI(
        format=FORMAT,
        title="Dimensional Rift",
        blurb="Two players draft their decks for a duel, or get random or pre-built ones.",
        folders=("rift",),
        new_page="/rift/new",
        blueprints=(setup.blueprint, pages.blueprint),
        context=pages.context,
        overlay_parts={"prompt": "Whose move it is", "players": "Players", "piles": "Piles"},
        gives_pools=True,
        demo="rift",
        start_demo=demo.start_demo,
    ),
)
