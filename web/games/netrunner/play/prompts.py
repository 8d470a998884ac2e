"""A view's offers as a page lays them out: grouped, given keys, and folded to fit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from web.games.netrunner.play.desk import Desk, Json

LETTERS = "QWYOPKLV"  # those that no move has
KEYS = (*LETTERS, *(f"Shift+{letter}" for letter in LETTERS + "BFGSJXZ"))
ICE_KEYS = {"break": "B", "subroutine": "F"}
TITLES = {"break": "Break", "break_fewer": "Break fewer", "subroutine": "Subroutines"}
MOST_ANSWERS = 6
LINE_LETTERS, BUTTON_LETTERS = 50, 8  # what fits across, and what a button's key and edges take
LINES = {"desk": 11, "judge": 11, "tablet": 4, "seat": 20}
RUN_LINES = 2


@dataclass
class Prompt:
    id: str
    offers: list[Json] = field(default_factory=list)
    is_folded: bool = False  # into one button, which opens it
    keys: list[str] = field(default_factory=list)  # one for each of its buttons

    @property
    def first(self) -> Json:
        return self.offers[0]

    @property
    def question(self) -> str:
        return TITLES.get(self.id) or self.first.get("question") or ""

    @property
    def card(self) -> str | None:
        """The one that all of its answers are about."""
        cards = {offer["card"] for offer in self.offers}
        return None if len(cards) > 1 or self.id.startswith("break") else cards.pop()

    @property
    def labels(self) -> list[str]:
        labels = (
            offer["label" if self.card or "prompt" in offer else "text"] for offer in self.offers
        )
        return [re.sub(r": (break \d+) subroutines?", r", \1", label) for label in labels]

    @property
    def is_trace(self) -> bool:
        return self.first.get("trace") is not None

    @property
    def lines(self) -> int:
        """About how many it takes when it is open."""
        lines, used = 2 + len(self.question) // LINE_LETTERS, 0
        for label in self.labels + ["Credits were spent"] * self.is_trace:
            width = len(label) + BUTTON_LETTERS
            if used and used + width > LINE_LETTERS:
                lines, used = lines + 1, 0
            lines, used = lines + width // (LINE_LETTERS + 1), used + width
        return lines


def grouped(view: Json, desk: Desk) -> list[Prompt]:
    """What can be done at the ice comes first, and then the newest question."""
    found: dict[str, Prompt] = {}
    for offer in view["offers"]:
        if offer["side"] in desk.choosers:
            name = offer.get("prompt") or offer["kind"]
            found.setdefault(name, Prompt(name)).offers.append(offer)
    at_the_ice = [found.pop(kind) for kind in ("break", "subroutine") if kind in found]
    fewer = [found.pop("break_fewer")] if "break_fewer" in found else []
    return [*at_the_ice, *reversed(found.values()), *fewer]


def laid_out(view: Json, desk: Desk) -> list[Prompt]:
    prompts = grouped(view, desk)
    room = LINES[desk.page] - RUN_LINES * bool(view["run"] and desk.has_keys)
    keys_left = len(KEYS) - len(prompts)
    for place, prompt in enumerate(prompts):
        is_long = len(prompt.offers) > min(MOST_ANSWERS, keys_left)
        has_no_room = prompt.lines > room and (place > 0 or prompt.id not in ICE_KEYS)
        prompt.is_folded = is_long or has_no_room or prompt.id == "break_fewer"
        if not prompt.is_folded:
            room, keys_left = room - prompt.lines, keys_left - len(prompt.offers)
    prompts.sort(key=lambda prompt: prompt.is_folded)
    keys = iter(KEYS if desk.has_keys else ())
    for prompt in prompts:
        prompt.keys = _keys_for(prompt, keys, desk)
    return prompts


def _keys_for(prompt: Prompt, keys: Iterator[str], desk: Desk) -> list[str]:
    """The first way to break, and firing every subroutine, always have the same keys."""
    buttons = 1 if prompt.is_folded else len(prompt.offers) + prompt.is_trace
    usual = buttons - 1 if prompt.id == "subroutine" else 0
    own = ICE_KEYS.get(prompt.id) if desk.has_keys else None
    return [own if own and n == usual else next(keys, "") for n in range(buttons)]
