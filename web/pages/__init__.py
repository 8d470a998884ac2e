"""The dashboard."""

from web.pages import cameras, cards, collections, demo, draft, home, results, seats, tables

BLUEPRINTS = tuple(
    page.blueprint
    for page in (home, cards, collections, cameras, tables, draft, seats, results, demo)
)
