"""The cards that a title or a sleeve's number, typed at a table, may mean."""

from assistant.cards.catalog import Catalog
from assistant.rules.audience import Audience
from assistant.rules.log import Header
from assistant.table.table import Table
from web.common.services import services


def catalog_at(table: Table) -> Catalog:
    """All of the game's cards: those at the table would tell what has been opened or named."""
    return services().store.cards.catalog(table.game).including(table.header.listed_cards)


def known_to(table: Table, sender: Audience) -> Header:
    """Without the sleeves that other seats named: typing one's number would show its card."""
    if not sender.seat:
        return table.header
    bindings = table.bindings.items()
    return table.line.binding({x: b.card for x, b in bindings if b.seat in (None, sender.seat)})
