"""A Netrunner draft: its pages and its demo."""

from assistant.games.netrunner.draft import DRAFT
from web.decks import deck_builder
from web.draft import pages, results
from web.games.netrunner.draft import demo, demo_history, setup
from web.tables.format_ui import FormatUI

DRAFT_UI = FormatUI(
    format=DRAFT.id,
    title="Netrunner draft",
    blurb="Four to eight players draft a cube, and the pass order is checked.",
    folders=("netrunner/draft", "draft"),
    new_page="/tables/new",
    blueprints=(setup.blueprint, pages.blueprint, results.blueprint, deck_builder.blueprint),
    context=pages.context,
    overlay_parts=pages.OVERLAY_PARTS,
    counts_cards_back=True,
    gives_pools=True,
    pod_settings=setup.pod_settings,
    demo="netrunner",
    start_demo=demo.start_demo,
    demo_history=demo_history.add_past_nights,
)
