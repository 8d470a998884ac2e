"""The columns that a cube's tables choose from."""

from collections.abc import Callable
from typing import TypeVar

from assistant.cards.catalog import Card
from assistant.history.figures import CardFigures
from web.cards.images import card_image
from web.common.sortable import Column

Row = TypeVar("Row")


def card_columns(game_id: str, card_of: Callable[[Row], Card]) -> list[Column[Row]]:
    return [
        Column(
            "Card", lambda x: card_of(x).title, image=lambda x: card_image(game_id, card_of(x).id)
        ),
        Column("Card id", lambda x: card_of(x).id, csv_only=True),
    ]


def figure_columns(of: Callable[[Row], CardFigures]) -> dict[str, Column[Row]]:
    """By title."""
    columns: list[Column[Row]] = [
        Column("Seen", lambda x: of(x).seen, about="Copies that were in packs"),
        Column("Picked", lambda x: of(x).picked),
        Column(
            "Picks in order",
            lambda x: of(x).placed,
            about="Picks whose place in their booster is known",
        ),
        Column(
            "Average pick",
            lambda x: of(x).average_pick,
            about="1 is the first pick of a booster",
            decimals=1,
            low_is_best=True,
            enough=lambda x: of(x).has_enough_picks,
        ),
        Column("Pools", lambda x: of(x).pools, about="Pools that held it, and whose deck is known"),
        Column("Decks", lambda x: of(x).decks, about="Decks that it made"),
        Column(
            "Made a deck",
            lambda x: of(x).play_rate,
            about="Decks, out of pools",
            percent=True,
            enough=lambda x: of(x).has_enough_pools,
        ),
        Column("Games", lambda x: of(x).games, about="Games that those decks played"),
        Column("Wins", lambda x: of(x).wins),
        Column(
            "Win rate",
            lambda x: of(x).win_rate,
            about="Wins, out of games",
            percent=True,
            enough=lambda x: of(x).has_enough_games,
        ),
    ]
    return {column.title: column for column in columns}
