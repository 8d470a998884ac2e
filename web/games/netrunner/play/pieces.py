"""A view's cards, each with where it lies and how it looks."""

from collections.abc import Iterator
from typing import NamedTuple

from flask import url_for

from assistant.cards.catalog import Card
from assistant.games.netrunner import NETRUNNER
from assistant.games.netrunner.cards.text import CORP, RUNNER, SIDES, backs
from assistant.games.netrunner.play.board import server_title
from web.cards.images import card_image
from web.common.services import services
from web.games.netrunner.play.desk import Json


class Piece(NamedTuple):
    area: str  # "ice" or "root" of a server; "rig", "scored", "discard" or "identity" of a side
    owner: str
    place: int
    copy: Json

    @property
    def at(self) -> Json:
        """As the view gives an offer's place."""
        return {"area": self.area, "owner": self.owner, "index": self.place}

    @property
    def in_server(self) -> bool:
        return self.area in ("ice", "root")

    @property
    def side(self) -> str:
        return CORP if self.in_server else self.owner

    @property
    def spot(self) -> Json:
        """The fields by which an event points at it."""
        if self.in_server:
            return {"server": self.owner, "slot": self.area, "index": self.place}
        return {} if self.area == "identity" else {"index": self.place}

    @property
    def pointer(self) -> Json:
        """With its name if it is faceup. Naming a facedown card would make that public."""
        is_named = self.copy["card"] and self.copy["faceup"]
        return self.spot | ({"card": self.copy["card"]} if is_named else {})

    @property
    def where(self) -> str:
        if self.in_server:
            return server_title(self.owner) + f", ice {self.place + 1}" * (self.area == "ice")
        pile = "Archives" if self.owner == CORP else "Heap"
        names = {"rig": "Rig", "discard": pile, "scored": f"{self.owner.title()}'s score area"}
        return names.get(self.area, "Identity")

    def is_meant_by(self, offer: Json) -> bool:
        if self.area in ("identity", "discard"):  # one copy in a pile stands for them all
            is_here = (offer["at"] or {"area": "identity"})["area"] == self.area
            return bool(is_here and offer["card"] == self.copy["card"])
        return bool(offer["at"] == self.at)


def pieces_in(view: Json, area: str, owner: str) -> list[Piece]:
    copies: list[Json] = []
    if area in ("ice", "root"):
        copies = next((server[area] for server in view["servers"] if server["id"] == owner), [])
    elif owner in SIDES and area in ("rig", "scored"):
        copies = view[owner].get(area, [])
    elif owner in SIDES and area == "discard":
        copies = [_plain(card, {}) for card in view[owner]["discard"]]
    elif owner in SIDES and area == "identity" and view[owner]["identity"]:
        copies = [_plain(view[owner]["identity"], view[owner]["identity_counters"])]
    return [Piece(area, owner, place, copy) for place, copy in enumerate(copies)]


def _plain(card: str, counters: Json) -> Json:
    return {"card": card, "faceup": True, "counters": counters, "strength": None, "host": None}


def guests_of(view: Json, host: Piece) -> Iterator[str]:
    """The ids of the Runner's cards that are on it, or have chosen it."""
    return (c["card"] for c in view[RUNNER]["rig"] if c["card"] and c["host"] == host.at)


def face_of(card: Card, flipped: int = 0) -> tuple[Card, str | None]:
    """The side that is up, and its image if one is kept."""
    if not (flipped and (others := backs(card))):
        return card, card_image(NETRUNNER.id, card.id)
    number = min(flipped, len(others)) - 1
    facts = card.facts | others[number].facts
    title = str(facts.get("title") or card.title)
    back = card.model_copy(update={"id": f"{card.id} back", "title": title, "facts": facts})
    kept = services().faces.images.of_cards(NETRUNNER.id, [card.id]).get(card.id, {})
    files = [file for code, file in sorted(kept.items()) if code.endswith(f"-{number}")]
    return back, url_for("card_images.image", name=files[-1].stem) if files else None
