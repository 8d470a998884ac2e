"""A place where moves are entered: the host's desk, a half of the tablet, or a seat's phone."""

from dataclasses import dataclass
from typing import Any, Literal

from flask import url_for

from assistant.games.netrunner.cards.text import SIDES

Page = Literal["desk", "judge", "tablet", "seat"]
Json = dict[str, Any]
CENTRAL_KEYS = {"hq": "H", "rd": "R", "archives": "A"}


@dataclass(frozen=True)
class Desk:
    """It says what to draw. The routes check for themselves what the sender may see and do."""

    table_id: str
    page: Page
    side: str = ""  # whose phone or half it is
    before: int | None = None  # in a correction, the event that its moves go before
    key: str | None = None  # from the tablet's link

    @property
    def sides(self) -> tuple[str, ...]:
        """Those whose moves it can make."""
        return (self.side,) if self.page == "seat" else tuple(SIDES)

    @property
    def choosers(self) -> tuple[str, ...]:
        """Those whose choices it shows."""
        return (self.side,) if self.side else tuple(SIDES)

    @property
    def has_keys(self) -> bool:
        return self.page in ("desk", "judge")

    @property
    def addresses(self) -> dict[str, str]:
        """The attributes by which desk.js finds where to send what is pressed inside them."""
        own: Json = {"table_id": self.table_id, "key": self.key}
        reading: Json = own | {"page": self.page, "side": self.side or None, "before": self.before}
        return {
            "data-moves": url_for("moves.send", **own),
            "data-menus": url_for("menus.show", **reading),
            "data-titles": url_for("menus.titles", **reading),
        }

    def move(self, move: Json) -> Json:
        return move | {"before": self.before} if self.before else move

    @staticmethod
    def action(view: Json, side: str, **move: Any) -> Json:
        """Once the other player's clicks are spent, acting ends their turn too."""
        takes_the_turn = view["active"] != side and not view[view["active"]]["clicks"]
        return {"side": side, **move} | ({"ends_turn": True} if takes_the_turn else {})

    def server_key(self, server: str) -> str:
        number = server.removeprefix("remote")
        return CENTRAL_KEYS.get(server, number if len(number) == 1 else "") * self.has_keys
