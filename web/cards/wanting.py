"""Which cards want an image. Every card of the game is looked at, so no deck shows in this."""

from dataclasses import dataclass

from assistant.cards.catalog import Catalog
from assistant.rules.game import Game
from web.scanning.faces import Faces
from web.scanning.image_folder import FROM_FOLDER


@dataclass(frozen=True)
class Wanting:
    """Titles. Taught faces make no difference, since they come out of players' decks."""

    has_images: bool
    missing: list[str]
    damaged: list[str]  # or too plain to be recognised


def cards_wanting(faces: Faces, game: Game, catalog: Catalog) -> Wanting:
    kept, bad = faces.images.of_cards(game.id, catalog.by_id), faces.damaged(game.id)
    missing = [card.title for card in catalog.downloaded or catalog.demo if card.id not in kept]
    damaged = [
        catalog.card(card).title + _printing(catalog, code)
        for card, images in kept.items()
        for code, file in images.items()
        if file.name in bad
    ]
    return Wanting(bool(kept), sorted(missing) if kept else [], sorted(set(damaged)))


def _printing(catalog: Catalog, code: str) -> str:
    """So that the user can find the file."""
    code = code.partition("-")[0].removesuffix(FROM_FOLDER)
    return f" ({code})" if code in catalog.codes else ""
