"""Entering an event's deck lists, from files, pasted text and links."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath

from assistant import card_sources, words
from assistant.decks.checks import Entrant
from assistant.decks.lists import CardList, read_lists
from assistant.errors import InputError
from assistant.game import Game
from assistant.judging import Judging
from assistant.log import MAX_NAME_LENGTH
from assistant.store.shelf import Shelf


@dataclass(frozen=True)
class Source:
    name: str  # in messages
    read: Callable[[], bytes]
    label: str = ""  # stands in for a player's name that nothing else gives


def file_source(data: bytes, name: str) -> Source:
    return Source(name, lambda: data, PurePath(name).stem)


def link_source(game: Game, link: str) -> Source | None:
    """None if the text is no link to a site that the game knows."""
    address = game.decks.download_address(link)
    if address is None:
        return None
    return Source(link, partial(card_sources.download, address, lambda done, total: None))


@dataclass
class Entered:
    lists: int = 0
    replaced: int = 0
    repeated: list[str] = field(default_factory=list)  # the names of those that were in already
    problems: list[str] = field(default_factory=list)


def enter_lists(
    entrants: Shelf[Entrant],
    event_id: str,
    judging: Judging,
    sources: Iterable[Source],
    player: str,
) -> Entered:
    """One bad list doesn't hold up the rest. `player` is for lists that name nobody."""
    entered, headings = Entered(), judging.game.list_headings
    # A batch is often sent again whole, once its one bad file is mended.
    earlier = [(entrant.player, entrant.deck) for entrant in entrants.all(event_id).values()]
    for source in sources:
        try:
            for listed in read_lists(source.read(), source.name, judging.catalog, headings):
                entered.problems += listed.problems
                if not listed.counts or listed.problems:
                    continue
                listed.player = listed.player or player.strip()
                name = (listed.player or source.label or listed.name or "Unnamed")[:MAX_NAME_LENGTH]
                if not listed.player and (name, listed.as_deck()) in earlier:
                    entered.repeated.append(name)
                else:
                    entered.replaced += _enter(entrants, event_id, judging, listed, name)
                    entered.lists += 1
        except InputError as error:
            entered.problems += error.problems
    return entered


def _enter(
    entrants: Shelf[Entrant], event_id: str, judging: Judging, listed: CardList, name: str
) -> bool:
    """A named player's new list for a side replaces the old one; says whether one did.

    Two players may well both bring "deck.txt", so a file's name replaces nothing.
    """
    deck = listed.as_deck()
    side = judging.side_of(deck)
    same_side = {key: other for key, other in entrants.all(event_id).items() if other.side == side}
    for key, other in same_side.items():
        if name.casefold() in judging.names_of(other) and (listed.player or other.seat):
            with entrants.editing(key) as stored:
                stored.deck, stored.notes, stored.labels = deck, listed.notes, {}
            return bool(other.deck.cards)
    if judging.draft:
        cards = f"{side.title()} cards".strip()
        raise InputError(f'Nobody called "{name}" drafted {cards} at this table.')
    taken = {other.player for other in same_side.values()}
    player = next(free for free in words.namesakes(name, MAX_NAME_LENGTH) if free not in taken)
    entrants.add(event_id, Entrant(player=player, side=side, deck=deck, notes=listed.notes))
    return False
