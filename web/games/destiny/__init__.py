"""Star Wars: Destiny: its pages and its demo."""

from assistant.games.destiny.deck_rules import DRAFT, SEALED
from web.decks import deck_builder
from web.draft import pages, results
from web.games.destiny import demo, pools, redraft, setup
from web.tables.format_ui import CardStyle, FormatUI

SHARED = (setup.blueprint, pools.blueprint, results.blueprint, deck_builder.blueprint)

FORMAT_UIS = (
    FormatUI(
        format=DRAFT,
        title="Destiny draft",
        blurb="The Rivals draft: six packs each, the dice to collect, teams, and a redraft.",
        folders=("destiny", "draft"),
        new_page="/destiny/new/draft",
        blueprints=(*SHARED, pages.blueprint, redraft.blueprint),
        context=pools.context,
        overlay_parts=pages.OVERLAY_PARTS
        | {"booster": "Hand and direction", "redraft": "Cards left in the redraft"},
        gives_pools=True,
        pod_settings=setup.draft_pod_settings,
        card_style=CardStyle("destiny/card.css", "faction_code", totals=("points", "health")),
        demo="destiny",
        start_demo=demo.start_demo,
    ),
    FormatUI(
        format=SEALED,
        title="Destiny sealed",
        blurb="Eight packs each, scanned or typed into a pool, and a team built from it.",
        folders=("destiny", "draft"),
        new_page="/destiny/new/sealed",
        blueprints=SHARED,
        context=pools.context,
        overlay_parts={part: pages.OVERLAY_PARTS[part] for part in ("title", "seats", "picks")},
        gives_pools=True,
        pod_settings=lambda side, from_a_cube: {},
    ),
)
