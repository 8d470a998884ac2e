"""Star Wars: Destiny: its pages and its demo."""

from assistant.destiny.deck_rules import DRAFT, SEALED
from web.games.destiny import demo, pools, redraft, setup
from web.games.draft import DRAFT_PARTS, pages, results
from web.kit import Kit
from web.pages import deck_builder

SHARED = (setup.blueprint, pools.blueprint, results.blueprint, deck_builder.blueprint)

KITS = (
    Kit(
        format=DRAFT,
        title="Destiny draft",
        blurb="The Rivals draft: six packs each, the dice to collect, teams, and a redraft.",
        folder="destiny",
        new_page="/destiny/new/draft",
        blueprints=(*SHARED, pages.blueprint, redraft.blueprint),
        context=pools.context,
        overlay_parts=DRAFT_PARTS
        | {"booster": "Hand and direction", "redraft": "Cards left in the redraft"},
        gives_pools=True,
        pod_settings=setup.draft_pod_settings,
        demo="destiny",
        start_demo=demo.start_demo,
    ),
    Kit(
        format=SEALED,
        title="Destiny sealed",
        blurb="Eight packs each, scanned or typed into a pool, and a team built from it.",
        folder="destiny",
        new_page="/destiny/new/sealed",
        blueprints=SHARED,
        context=pools.context,
        overlay_parts={part: DRAFT_PARTS[part] for part in ("title", "seats", "picks")},
        gives_pools=True,
        pod_settings=lambda side, from_a_cube: {},
    ),
)
