"""A pack draft: its pages and its demo."""

from web.games.draft import demo, pages, results, setup
from web.kit import Kit
from web.pages import deck_builder

DRAFT_PARTS = {
    "title": "Title",
    "booster": "Booster and direction",
    "seats": "Players",
    "picks": "Picks made",
    "packs": "Packs in hand",
}

NETRUNNER_DRAFT = Kit(
    format=setup.FORMAT,
    title="Netrunner draft",
    blurb="Four to eight players draft a cube, and the pass order is checked.",
    folder="draft",
    new_page="/tables/new",
    blueprints=(setup.blueprint, pages.blueprint, results.blueprint, deck_builder.blueprint),
    context=pages.context,
    overlay_parts=DRAFT_PARTS,
    gives_pools=True,
    pod_settings=setup.pod_settings,
    demo="netrunner",
    start_demo=demo.start_demo,
)
