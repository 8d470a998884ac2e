"""Who is looking at a table, or acting on it."""

from dataclasses import dataclass
from typing import Literal

from assistant.common.errors import InputError


@dataclass(frozen=True)
class Audience:
    """A host runs the table but usually plays too, so sees only what the public sees."""

    role: Literal["public", "seat", "host", "judge"]
    seat: int | None = None

    @property
    def runs_the_table(self) -> bool:
        return self.role in ("host", "judge")

    def sees_cards_of(self, seat: int) -> bool:
        return self.role == "judge" or self.seat == seat

    @classmethod
    def parse(cls, text: str) -> "Audience":
        role, _, seat = text.partition(":")
        if text == "public":
            return PUBLIC
        if text == "judge":
            return JUDGE
        if role == "seat" and seat.isdecimal() and len(seat) < 4:
            return cls("seat", int(seat))
        raise InputError(f'"{text}" is no audience: use public, judge or seat:N')


PUBLIC = Audience("public")
HOST = Audience("host")
JUDGE = Audience("judge")
