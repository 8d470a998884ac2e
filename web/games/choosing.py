"""The labelled cards that a set-up form offers, and those that it sends back."""

from flask import request

from assistant.collection import Collection
from assistant.game import Game
from web.services import services


def collections_of(game: Game) -> dict[int, Collection]:
    return services().store.collections.of_game(game.id)


def chosen_collections(game: Game) -> list[Collection]:
    stored = collections_of(game)
    return [stored[key] for key in request.form.getlist("collection", type=int) if key in stored]
