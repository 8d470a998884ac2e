"""Balance lists, which give characters and plots other points than the printed ones."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from assistant.cards.catalog import Catalog
from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.words import normalise
from assistant.games.destiny import cards

BalanceList = Mapping[str, Any]


def lists(catalog: Catalog) -> list[BalanceList]:
    return list(catalog.data.get("formats", ()))


def named(name: str, catalog: Catalog) -> BalanceList:
    known = lists(catalog)
    for listed in known:
        if normalise(name) in (normalise(listed["code"]), normalise(listed["name"])):
            return listed
    names = [f'"{listed["name"]}"' for listed in known]
    cure = f"use {words.join(names, 'or')}" if names else "update the card data"
    raise InputError(f'the card data has no balance list "{name}": {cure}')


def applied(listed: BalanceList, catalog: Catalog) -> Catalog:
    """The same cards, for `Build` to value by this list. It holds for every printing of a card."""
    balance, balanced = listed["data"]["balance"], copy(catalog)
    points = {cards.first_printing(catalog.card(code)): value for code, value in balance.items()}
    balanced.data = {**catalog.data, "points": points}
    return balanced
