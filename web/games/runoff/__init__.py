"""Android: Runoff: its pages and its demo."""

from assistant.games.runoff.setup import FORMAT
from web.games.runoff import demo, pages, setup
from web.tables.format_ui import FormatUI

FORMAT_UIS = (
    FormatUI(
        format=FORMAT,
        title="Android: Runoff",
        blurb="One to three Runners free their friends, and Tableside plays the Corporations.",
        folders=("runoff",),
        new_page="/runoff/new",
        blueprints=(setup.blueprint, pages.blueprint),
        context=pages.context,
        overlay_parts={"corps": "The Corps' servers", "players": "Players", "news": "Latest play"},
        demo="runoff",
        start_demo=demo.start_demo,
    ),
)
