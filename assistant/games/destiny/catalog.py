"""Finding a Destiny card. Many share a name, so the set and number decide."""

import re
from collections.abc import Iterable, Sequence

from assistant.cards.catalog import CODE_DIGITS, Card, Catalog
from assistant.common import words
from assistant.common.words import normalise
from assistant.games.destiny import cards, dice

IN_A_SET = re.compile(r"(.+?)\s*[(\[]([^()\[\]]+)[)\]]")
NUMBERED = re.compile(r"(.+?)\s*#\s*(\d{1,4})|([A-Za-z]{2,4})[\s-]*(\d{1,4})")
CHOICES_NAMED = 6


class DestinyCatalog(Catalog):
    marked = staticmethod(dice.marked)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._by_code = {card.id.casefold(): card for card in self.by_id.values()}
        self._called: dict[str, list[Card]] = {}
        self._in_set: dict[str, list[Card]] = {}
        for card in self.by_id.values():
            for called in {normalise(cards.name(card)), normalise(cards.full_name(card))}:
                self._called.setdefault(called, []).append(card)
            for key in {normalise(card.facts.get(key, "")) for key in ("set_code", "set_name")}:
                self._in_set.setdefault(key, []).append(card)
        self._titled = {normalise(card.title): card for card in self.by_id.values()}

    def in_order(self, card_ids: Iterable[str]) -> list[Card]:
        return sorted(map(self.card, card_ids), key=cards.sort_key)

    def find(self, title: str) -> Card | None:
        """By code ("01010"), number ("AW 10"), a name that one card has, or name and number."""
        typed = title.strip()
        # A spreadsheet drops a code's leading zero.
        code = typed.zfill(CODE_DIGITS) if len(typed) == CODE_DIGITS - 1 else typed
        if card := self._by_code.get(code.casefold()):
            return card
        if (noted := IN_A_SET.fullmatch(typed)) and (numbered := self._numbered(noted[2])):
            return self._as_printed(noted[1], numbered)
        key = normalise(typed)
        named = _the_one(self._called.get(key, ())) or self._titled.get(key)
        return named or next(iter(self._numbered(typed)), None)

    def find_noted(self, title: str, note: str) -> Card | None:
        if self._numbered(note):
            return None  # the number is another card's
        called = self._called.get(normalise(title), ())
        in_set = self._in_set.get(normalise(note.partition("#")[0]), ())
        return _the_one([card for card in called if card in in_set]) or self.find(title)

    def is_called(self, card: Card, title: str) -> bool:
        return card in self._called.get(normalise(title), ()) or card is self.find(title)

    def is_a_set(self, note: str) -> bool:
        name = normalise(re.sub(r"#\s*\d+\s*$", "", note))
        return bool(self._numbered(note) or (name and name in self._in_set))

    def without_mark(self, title: str) -> tuple[str, str]:
        """Players write "eLuke" or "Elite Luke". "Enrage" and "Elite Guard" may be cards."""
        name = noted[1] if (noted := IN_A_SET.fullmatch(title)) else title
        if normalise(title) in self._called:
            return title, ""
        after_name = len(name) if normalise(name) in self._called else 0
        if mark := dice.ELITE.search(title, after_name):
            return f"{title[: mark.start()]} {title[mark.end() :]}".strip(" ,-–"), "elite"
        if after_name:
            return title, ""
        is_prefix = title[:1] in ("e", "E") and any(
            card.type == cards.CHARACTER for card in self._called.get(normalise(name[1:]), ())
        )
        return (title[1:], "elite") if is_prefix else (title, "")

    def _numbered(self, note: str) -> list[Card]:
        """Both faces of a card count in some sets' positions, and not in their codes."""
        match = NUMBERED.fullmatch(note.strip())
        if not match:
            return []
        in_set = self._in_set.get(normalise(match[1] or match[3]), ())
        number = int(match[2] or match[4])
        by_position = [card for card in in_set if card.facts.get("position") == number]
        return by_position + [c for c in in_set if c.id.rstrip("ABCD").endswith(f"{number:03}")]

    def _as_printed(self, title: str, numbered: Sequence[Card]) -> Card | None:
        """A name that no card has is a translation, unless it may hold a count or a remark."""
        called = self._called.get(normalise(title), ())
        if called or re.search(r"(?<![\w-])[x×]?\d|[(\[]", title, re.I):
            return next((card for card in numbered if card in called), None)
        return numbered[0]

    def did_you_mean(self, title: str) -> str:
        called = self._called.get(normalise(title := self.without_mark(title)[0]), ())
        if not called:
            return super().did_you_mean(title)
        choices = [f'"{cards.full_name(c)} ({cards.printing(c)})"' for c in called[:CHOICES_NAMED]]
        return f" Give its set and number: {words.join(choices, 'or')}."

    def not_found(self, title: str) -> str:
        noted = IN_A_SET.fullmatch(title := self.without_mark(title)[0])
        if noted and normalise(noted[1]) in self._called and (numbered := self._numbered(noted[2])):
            return f'{noted[2]} is "{cards.full_name(numbered[0])}", not "{noted[1]}".'
        if normalise(noted[1] if noted else title) in self._called:
            return f'several cards are called "{noted[1] if noted else title}".'
        return super().not_found(title)


def _the_one(found: Sequence[Card]) -> Card | None:
    """Reprints are one card, which goes by its first printing."""
    if len(set(map(cards.first_printing, found))) != 1:
        return None
    return min(found, key=lambda card: card.id != cards.first_printing(card))
