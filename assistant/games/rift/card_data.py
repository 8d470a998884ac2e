"""Reads the game's cards from a spreadsheet, since there is no data to download."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import PurePosixPath
from typing import Any

from assistant.cards.catalog import Card, Catalog
from assistant.cards.demo import demo_rows
from assistant.common import sheets, words
from assistant.common.errors import InputError
from assistant.common.words import normalise
from assistant.decks.entries import COMMENT, copies
from assistant.games.rift.card_set import DECKS, UNALIGNED
from assistant.rules.game import DataFiles

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
COLUMNS = {
    "id": ("id", "cardid", "slug", "code"),
    "title": sheets.TITLE_COLUMNS,
    "faction": ("faction", "factionid", "cardfaction", "alignment"),
    "deck": ("deck", "decktype"),
    "type": ("type", "cardtype", "kind"),
    "copies": sheets.COUNT_COLUMNS,
    "text": ("text", "cardtext", "rulestext", "effect"),
}
REQUIRED = ("title", "faction", "deck")
NO_FACTION = (UNALIGNED, "neutral", "none")
EXPECTED = 'a header row with "title", "faction" and "deck", and then a row for each card'
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
MAX_TEXT = 200  # of an id or a title
MAX_PROBLEMS = 30


def wants_file(path: PurePosixPath) -> bool:
    return path.suffix.lower() in SUFFIXES and not path.name.startswith((".", "~$"))


def read_data(found: DataFiles) -> dict[str, Any]:
    tables = [
        (f"{path.name}, ", rows)
        for path, content in sorted(found)
        for rows in sheets.tables_in(content)
    ]
    usable = [(name, rows) for name, rows in tables if not _lacking(rows)]
    if not usable:
        lacks = (f'"{column}"' for column in (_lacking(tables[0][1]) if tables else ["title"]))
        raise InputError(f"there is no column {words.join(lacks, 'or')}. Expected {EXPECTED}")
    cards: dict[str, tuple[str, Card]] = {}
    problems: list[str] = []
    for name, rows in usable:
        for line, row in _card_rows(rows):
            place = f"{name if len(usable) > 1 else ''}line {line}"
            try:
                card = _card(row)
                if cards.setdefault(card.id, (place, card))[1] != card:
                    raise InputError(f'"{card.id}" is another card on {cards[card.id][0]}')
            except InputError as error:
                problems += error.at(place).problems
    if problems or not cards:
        raise InputError(*problems[:MAX_PROBLEMS] or ["there are no cards under the header"])
    return {"cards": [card.model_dump() for _, card in cards.values()]}


def _columns(rows: sheets.Rows) -> dict[str, int]:
    names = [normalise(cell) for cell in rows[sheets.header_index(rows) or 0][1]]
    return {
        column: names.index(next(name for name in spellings if name in names))
        for column, spellings in COLUMNS.items()
        if set(spellings) & set(names)
    }


def _lacking(rows: sheets.Rows) -> list[str]:
    return [column for column in REQUIRED if column not in _columns(rows)]


def _card_rows(rows: sheets.Rows) -> Iterator[tuple[int, dict[str, str]]]:
    """Without blank rows, notes, totals and repeats of the header."""
    header, columns = sheets.header_index(rows) or 0, _columns(rows)
    for line, cells in rows[header + 1 :]:
        row = {name: " ".join("".join(cells[i : i + 1]).split()) for name, i in columns.items()}
        filled = [cell for cell in cells if normalise(cell)]
        is_note = not (row["faction"] or row["deck"]) and (
            not row["title"]
            or normalise(row["title"]) in sheets.TOTALS
            or COMMENT.match(row["title"])
        )
        if not filled or list(cells) == list(rows[header][1]):
            continue
        is_total = normalise(filled[0]) in sheets.TOTALS or cells[0].startswith(("# ", "//"))
        if not (is_note or (is_total and _deck_named(row["deck"]) is None)):
            yield line, row


def _deck_named(text: str) -> str | None:
    return next((deck for deck in DECKS if normalise(text) in (deck, f"{deck}deck")), None)


def _slug(text: str) -> str:
    return "_".join(filter(None, map(normalise, re.split(r"[\s_-]+", text))))


def _card(row: Mapping[str, str]) -> Card:
    for column, cell in row.items():
        if SPREADSHEET_ERROR.fullmatch(cell):
            raise InputError(f'the {column} is the spreadsheet error "{cell}"')
    title, faction, deck = row["title"], _slug(row["faction"]), _deck_named(row["deck"])
    if not normalise(title):
        raise InputError("there is no title")
    if max(len(title), len(row.get("id", "")), len(faction)) > MAX_TEXT:
        raise InputError(f"a title, an id or a faction is over {MAX_TEXT} characters")
    if not faction:
        raise InputError(f'"{title}" has no faction. Write "{UNALIGNED}" if it belongs to none')
    if deck is None:
        raise InputError(f'the deck of "{title}" is "{row["deck"][:40]}": write main or extra')
    if not (number := copies(row.get("copies") or "1")):
        raise InputError(f'"{row["copies"][:20]}" is not a number of copies')
    facts: dict[str, Any] = {"faction": UNALIGNED if faction in NO_FACTION else faction}
    facts |= {"deck": deck, "copies": number} | ({"text": row["text"]} if row.get("text") else {})
    kind = row.get("type", "").casefold()
    return Card(id=row.get("id") or _slug(title), title=title, type=kind, facts=facts)


@cache
def _demo_cards() -> tuple[Card, ...]:
    cards = map(_card, demo_rows(__package__))
    return tuple(card.model_copy(update={"id": f"demo_{card.id}"}) for card in cards)


def catalog(stored: dict[str, Any] | None) -> Catalog:
    if stored is None:
        return Catalog(demo=_demo_cards())
    cards = [Card.model_validate(card) for card in stored["data"]["cards"]]
    return Catalog(downloaded=cards, demo=_demo_cards(), date=stored["date"])
