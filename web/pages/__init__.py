"""The dashboard."""

from web.pages import (
    cameras,
    cards,
    checks,
    collections,
    deck_builder,
    decks,
    demo,
    draft,
    home,
    results,
    seats,
    tables,
)

BLUEPRINTS = tuple(
    page.blueprint
    for group in (
        (home, cards, collections, cameras, demo),
        (tables, draft, seats, results),
        (decks, checks, deck_builder),
    )
    for page in group
)
