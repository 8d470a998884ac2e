"""Reading a deck, a pool or a cube. No card is guessed, and bad lines are reported together."""

import re
from collections import Counter
from dataclasses import dataclass, field

from assistant.cards.catalog import Card, Catalog
from assistant.common import sheets, words
from assistant.common.errors import InputError, explained
from assistant.common.files import text_of
from assistant.decks import documents
from assistant.decks.deck import Deck
from assistant.decks.entries import ListWords, RawList, one_reading, readings
from assistant.decks.remarks import meant
from assistant.decks.tables import table_lists
from assistant.decks.text import text_list

MAX_CARDS = 20_000
MAX_SUGGESTED_LINES = 200
CODE_FENCE = re.compile(r"^```\w*$", re.M)  # as chat programs put round pasted text
NOT_LISTS = {
    b"%PDF": "a PDF",
    b"\xd0\xcf\x11\xe0": "an old Office file",
    b"{\\rtf": "rich text",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
NO_CARD_DATA = (
    "Only the demo cards are installed. Download the card data on the Cards page, or with "
    "`tableside cards update`."
)


@dataclass
class CardList:
    counts: Counter[str] = field(default_factory=Counter)  # by card id, the identity included
    identity: str | None = None
    elite: Counter[str] = field(default_factory=Counter)  # as in `Deck`
    name: str = ""
    player: str = ""
    notes: list[str] = field(default_factory=list)  # what was passed over on purpose
    problems: list[str] = field(default_factory=list)

    def cards(self, catalog: Catalog) -> list[Card]:
        return [catalog.by_id[card_id] for card_id in self.counts.elements()]

    def as_deck(self) -> Deck:
        cards = self.counts - Counter([self.identity] if self.identity else [])
        return Deck(
            identity=self.identity, cards=dict(cards), elite=dict(self.elite), name=self.name[:200]
        )


def read_lists(data: bytes, source: str, catalog: Catalog, vocabulary: ListWords) -> list[CardList]:
    """Every list in a file, recognised by content. One list's `problems` don't stop the others."""
    with explained(source):
        lists = _read(data, catalog, vocabulary)
    if not any(listed.counts or listed.problems for listed in lists):
        raise InputError(f"{source}: there are no cards in this list")
    for listed in lists:
        whose = f", {listed.player}'s list" if listed.player and len(lists) > 1 else ""
        listed.problems = [f"{source}{whose}, {problem}" for problem in listed.problems]
        if listed.problems and not catalog.downloaded:
            listed.problems.append(NO_CARD_DATA)
        elif catalog.ended and any("no card " in problem for problem in listed.problems):
            listed.problems.append(f"{catalog.ended.message} {catalog.ended.advice}")
    if (total := sum(listed.counts.total() for listed in lists)) > MAX_CARDS:
        raise InputError(f"{source}: {total:,} cards; the limit is {MAX_CARDS:,}")
    return lists


def read_list(data: bytes, source: str, catalog: Catalog, vocabulary: ListWords) -> CardList:
    """A file as one pile of cards: a cube often keeps a sheet or a column for each side."""
    lists, whole = read_lists(data, source, catalog, vocabulary), CardList()
    if problems := dict.fromkeys(problem for listed in lists for problem in listed.problems):
        raise InputError(*problems)
    for listed in lists:
        whole.counts += listed.counts
        whole.notes += listed.notes
    if (parts := sum(bool(listed.counts) for listed in lists)) > 1:
        whole.notes.append(f"Added up the {parts} lists in this file.")
    return whole


def _read(data: bytes, catalog: Catalog, vocabulary: ListWords) -> list[CardList]:
    for magic, kind in NOT_LISTS.items():
        if data.startswith(magic):
            raise InputError(f"this is {kind}; save the list as plain text, CSV or xlsx")
    if data.startswith(sheets.ZIP_MARK):
        return _read_workbook(data, catalog, vocabulary)
    return [_look_up(raw, catalog) for raw in _take_apart(data, catalog, vocabulary)]


def _take_apart(data: bytes, catalog: Catalog, vocabulary: ListWords) -> list[RawList]:
    text = text_of(data)
    if text.count("\n") > sheets.MAX_ROWS:
        raise InputError(f"the list has more than {sheets.MAX_ROWS:,} lines")
    if sum(map(text.count, (*sheets.SEPARATORS, "<"))) > sheets.MAX_CELLS:
        raise InputError(f"the list has more than {sheets.MAX_CELLS:,} cells or tags")
    text, fences = CODE_FENCE.subn("", text)
    if documents.LOOKS_LIKE_JSON.match(text):
        return documents.json_lists(text if fences else data)
    if documents.LOOKS_LIKE_XML.match(text):
        return [documents.octgn_list(text)]
    if rows := sheets.csv_rows(text):
        return table_lists(rows, vocabulary)
    return [_lines_list(text, catalog, vocabulary)]


def _lines_list(text: str, catalog: Catalog, vocabulary: ListWords) -> RawList:
    raw, first = text_list(text, catalog, vocabulary), text.lstrip().partition("\n")[0]
    if sheets.looks_like_a_header(first) and not any(readings(e, catalog) for e in raw.entries):
        raise InputError('no column is headed "Name" or "Title", so the cards can\'t be found')
    return raw


def _read_workbook(data: bytes, catalog: Catalog, vocabulary: ListWords) -> list[CardList]:
    lists, all_rows = [], sheets.workbook_sheets(data)
    for number, rows in enumerate(all_rows, 1):
        if sheets.header_index(rows) is None:
            lines = {
                line: "\t".join(filter(None, cells)).replace("\n", " ") for line, cells in rows
            }
            text = "\n".join(lines.get(line, "") for line in range(1, max(lines) + 1))
            raws = [(text_list if len(all_rows) > 1 else _lines_list)(text, catalog, vocabulary)]
        else:
            raws = table_lists(rows, vocabulary)
        found = [_look_up(raw, catalog) for raw in raws]
        if len(all_rows) > 1 and not any(listed.counts for listed in found):
            found = [CardList(notes=[f"Skipped sheet {number}, which lists no cards."])]
        for listed in found if len(all_rows) > 1 else ():
            listed.problems = [f"sheet {number}, {problem}" for problem in listed.problems]
        lists += found
    return lists


def _look_up(raw: RawList, catalog: Catalog) -> CardList:
    listed = CardList(name=raw.name, player=raw.player)
    entries = list(raw.entries)
    for entry in raw.above_header:
        if any(reading.card.is_identity for reading in readings(entry, catalog)):
            entries.append(entry)
        else:
            raw.note(entry.place, f'took "{entry.title[:60]}" as a heading')
    unread: dict[str, list[tuple[str, str]]] = {}  # places and titles, by remark
    for entry in entries:
        try:
            reading = one_reading(entry, catalog, len(listed.problems) < MAX_SUGGESTED_LINES)
            copies, is_elite, passed_over = meant(reading, catalog)
        except InputError as error:
            listed.problems += error.at(entry.place).problems
            continue
        card = reading.card
        for remark in passed_over:
            unread.setdefault(remark[:60], []).append((entry.place, card.title))
        if reading.by_number:
            raw.note(entry.place, f'took "{entry.title[:60]}" as "{card.title}", by its number')
        if is_elite:
            listed.elite[card.id] += 1
        if not copies:
            raw.note(entry.place, f'no copies of "{card.title}"')
        elif card.id != listed.identity or raw.identity_is_apart or not entries[0].is_identity:
            listed.counts[card.id] += copies
            listed.identity = listed.identity or (card.id if card.is_identity else None)
    for remark, ((place, title), *more) in unread.items():
        also = f". The same on {words.count(len(more), 'more line')}" if more else ""
        raw.note(place, f'counted "{title}", but did not understand "{remark}"{also}')
    listed.notes = raw.notes
    size = listed.counts.total() - bool(listed.identity)
    if not listed.problems and raw.stated_size not in (None, size, listed.counts.total()):
        listed.notes.append(f"The list says that it has {raw.stated_size} cards, but has {size}.")
    return listed
