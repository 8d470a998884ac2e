"""The cards that a title typed at a table may mean."""

from assistant.cards import Catalog
from assistant.table import Table
from web.services import services


def catalog_at(table: Table) -> Catalog:
    """All of the game's cards: those at the table would tell what has been opened or named."""
    return services().store.cards.catalog(table.game).including(table.header.listed_cards)
