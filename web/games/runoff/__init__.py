"""Android: Runoff: its pages and its demo."""

from assistant.runoff.setup import FORMAT
from web.games.runoff import demo, pages, setup
from web.kit import Kit

KITS = (
    Kit(
        format=FORMAT,
        title="Android: Runoff",
        blurb="One to three Runners free their friends, and Tableside plays the Corporations.",
        folder="runoff",
        new_page="/runoff/new",
        blueprints=(setup.blueprint, pages.blueprint),
        context=pages.context,
        overlay_parts={"corps": "The Corps' servers", "players": "Players", "news": "Latest play"},
        demo="runoff",
        start_demo=demo.start_demo,
    ),
)
