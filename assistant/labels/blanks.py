"""Blank labels: printed beforehand and put in sleeves, and told later which card they hold."""

from collections.abc import Iterable

from pydantic import BaseModel

from assistant.common.errors import InputError
from assistant.labels.payloads import SHORT_DIGITS, is_blank, new_blank_label, short_number

MAX_BLANKS = 9999


class Blanks(BaseModel):
    """Every blank made on this computer, for any game. Sleeve n has the nth."""

    payloads: list[str] = []

    def add(self, count: int) -> range:
        """Make more, and give their numbers."""
        first, room = len(self.payloads) + 1, MAX_BLANKS - len(self.payloads)
        if not 1 <= count <= room:
            raise InputError(f"make 1 to {room:,} blank labels")
        taken = set(map(short_number, self.payloads))
        while len(self.payloads) < first - 1 + count:
            if short_number(payload := new_blank_label()) not in taken:
                taken.add(short_number(payload))
                self.payloads.append(payload)
        return range(first, first + count)

    @property
    def numbers(self) -> dict[str, int]:
        return {payload: number for number, payload in enumerate(self.payloads, 1)}

    def name_of(self, payload: str) -> str:
        """What its label says. One from another computer goes by its six digits."""
        return f"Sleeve {self.numbers.get(payload) or short_number(payload)}"

    def find(self, typed: str, others: Iterable[str] = ()) -> str:
        """By the sleeve's number, six digits or whole code. `others` came from elsewhere."""
        digits = "".join(typed.casefold().replace("sleeve", "").replace("#", "").split())
        if is_blank(digits):
            return digits
        if not (digits.isascii() and digits.isdecimal()):
            raise InputError("Type the number that is printed on the sleeve's label.")
        if len(digits) < SHORT_DIGITS and 1 <= int(digits) <= len(self.payloads):
            return self.payloads[int(digits) - 1]
        found = {x for x in (*self.payloads, *others) if is_blank(x) and short_number(x) == digits}
        if len(found) != 1:
            raise InputError(f"No blank label made on this computer is numbered {digits[:20]}.")
        return found.pop()
