"""Reading a card list. No card is ever guessed, and every bad line is reported together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from assistant import words
from assistant.cards import Card, Catalog
from assistant.decks import sheets
from assistant.decks.entries import MAX_COPIES, SET_NOTE, Entry, clean, copies, readings, splits
from assistant.decks.text import text_entries
from assistant.errors import InputError
from assistant.files import decodings

MAX_CARDS = 20_000
MAX_LINE_LENGTH = 300
MAX_SUGGESTED_LINES = 200
NOT_LISTS = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Office file",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}


@dataclass
class CardList:
    counts: Counter[str] = field(default_factory=Counter)  # by card id, in the list's order
    notes: list[str] = field(default_factory=list)  # what was passed over on purpose
    problems: list[str] = field(default_factory=list)

    def cards(self, catalog: Catalog) -> list[Card]:
        return [catalog.by_id[card_id] for card_id in self.counts.elements()]


def read_list(data: bytes, source: str, catalog: Catalog, headings: frozenset[str]) -> CardList:
    """Read text, CSV or xlsx, recognised by content. `source` names it in errors."""
    try:
        result = _read(data, catalog, headings)
    except InputError as error:
        raise error.at(source) from error
    if result.problems:
        advice = [] if catalog.downloaded else [NO_CARD_DATA]
        raise InputError(*(f"{source}, {problem}" for problem in result.problems), *advice)
    if not result.counts:
        raise InputError(f"{source}: there are no cards in this list")
    if result.counts.total() > MAX_CARDS:
        raise InputError(f"{source}: {result.counts.total():,} cards; the limit is {MAX_CARDS:,}")
    return result


NO_CARD_DATA = (
    "Only the demo cards are installed. Download the card data on the Cards page, or with "
    "`tableside cards update`."
)


def _read(data: bytes, catalog: Catalog, headings: frozenset[str]) -> CardList:
    for magic, kind in NOT_LISTS.items():
        if data.startswith(magic):
            raise InputError(f"this is {kind}; save the list as plain text, CSV or xlsx")
    if data.startswith(b"PK\x03\x04"):
        return _read_workbook(data, catalog)
    # Bytes don't say which legacy encoding they are in, but only the right one spells the titles.
    attempts = (_read_text(text, catalog, headings) for text in dict.fromkeys(decodings(data)))
    return min(attempts, key=lambda attempt: len(attempt.problems))


def _read_workbook(data: bytes, catalog: Catalog) -> CardList:
    """Every sheet that has cards counts, since a cube often keeps a sheet for each side."""
    whole, all_rows = CardList(), sheets.workbook_sheets(data)
    for number, rows in enumerate(all_rows, 1):
        part = CardList()
        _resolve(sheets.table_entries(rows, part.notes), catalog, part)
        if len(all_rows) > 1 and not part.counts:
            whole.notes.append(f"Skipped sheet {number}, which lists no cards.")
            continue
        sheet = f"sheet {number}, " if len(all_rows) > 1 else ""
        whole.counts += part.counts
        whole.notes += part.notes
        whole.notes += [f"Sheet {number} gave {part.counts.total()} cards."] if sheet else []
        whole.problems += [sheet + problem for problem in part.problems]
    return whole


def _read_text(text: str, catalog: Catalog, headings: frozenset[str]) -> CardList:
    if text.count("\n") > sheets.MAX_ROWS:
        raise InputError(f"the list has more than {sheets.MAX_ROWS:,} lines")
    result = CardList()
    if rows := sheets.csv_rows(text):
        _resolve(sheets.table_entries(rows, result.notes), catalog, result)
        return result
    for number, line in enumerate(text.split("\n"), 1):
        if len(line.strip()) > MAX_LINE_LENGTH and not line.startswith(("#", "//", ";;")):
            raise InputError(f"line {number} is too long to be a card; put each on its own line")
    entries = list(text_entries(text, catalog, headings, result.notes))
    if len(entries) > 1 and _is_the_lists_name(entries[0], entries[1], catalog):
        result.notes.append(f'Line {entries[0].line}: took "{entries[0].text}" as a heading.')
        del entries[0]
    _resolve(entries, catalog, result)
    return result


def _is_the_lists_name(first: Entry, second: Entry, catalog: Catalog) -> bool:
    """A first line may be a name, but only if it can't be a mistyped card."""
    text = clean(first.title)
    if readings(first, catalog) or text[:1].isdigit() or catalog.suggest(text):
        return False
    if any(catalog.suggest(title) for _, title in splits(text)):
        return False
    found = readings(second, catalog)
    counted = bool(found) and clean(second.title)[:1].isdigit()
    identity = bool(found) and found[0][1].type.endswith("identity")
    return counted or identity or second.line > first.line + 1


def _resolve(entries: Iterable[Entry], catalog: Catalog, result: CardList) -> None:
    for entry in entries:
        found = readings(entry, catalog) if len(entry.title) <= MAX_LINE_LENGTH else []
        number = copies(found[0][0]) if found else None
        if len(found) == 1 and number is not None:
            if number:
                result.counts[found[0][1].id] += number
            else:
                result.notes.append(f'Line {entry.line}: no copies of "{found[0][1].title}".')
            continue
        if len(found) > 1:
            meanings = words.join((f"{count} of {card.title}" for count, card in found), "or")
            cause = f'"{entry.text}" could be {meanings}'
        elif found:
            cause = f'"{found[0][0]}" is not a number of copies (0 to {MAX_COPIES})'
        else:
            cause = _unknown(entry, catalog, suggest=len(result.problems) < MAX_SUGGESTED_LINES)
        result.problems.append(f"line {entry.line}: {cause}")


def _unknown(entry: Entry, catalog: Catalog, suggest: bool) -> str:
    text = clean(entry.title)[:MAX_LINE_LENGTH]
    if not text:
        return f'"{entry.text[:80]}" has no title'
    title = text if entry.count is not None else next(splits(text), ("", text))[1]
    bare = match[1] if (match := SET_NOTE.match(title)) else title
    near = (catalog.suggest(bare) or catalog.suggest(text)) if suggest else []
    hint = f" Did you mean {words.join((f'“{other}”' for other in near), 'or')}?" if near else ""
    return f'no card is called "{title}".{hint}'
