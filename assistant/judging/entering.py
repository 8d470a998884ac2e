"""Entering an event's deck lists, from files, pasted text and links."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from assistant.common import words
from assistant.common.downloads import DownloadError, download
from assistant.common.errors import InputError, NotFoundError
from assistant.common.fields import MAX_NAME_LENGTH
from assistant.common.names import name_key, tidy
from assistant.common.words import normalise
from assistant.decks.checks import DeckList
from assistant.decks.documents import LOOKS_LIKE_JSON
from assistant.decks.lists import CardList, read_lists
from assistant.decks.versions import adds_nothing, is_mostly
from assistant.judging.checker import DeckChecker
from assistant.judging.drafted import names_of
from assistant.judging.registered import EventLists
from assistant.rules.game import Game
from assistant.store.decks import Decks

NEEDS_LOGIN = (401, 403)
NAMES_NOBODY = re.compile(r"(?:my|new|list|export|download|untitled|document|text|copy|\d)*")
COPY = re.compile(r" ?\(\d+\)$| (?:- )?copy(?: \d+)?$", re.I)  # as a second download is named
SEPARATOR = r"[\s_.,()\[\]–-]"


@dataclass(frozen=True)
class Source:
    name: str  # in messages
    read: Callable[[], bytes]
    file_name: str = ""  # stands in for a player's name that nothing else gives


def file_source(data: bytes, name: str) -> Source:
    return Source(name, lambda: data, PurePath(name).stem)


def link_source(game: Game, link: str) -> Source | None:
    """None if the text is no link to a site that the game knows."""
    address = game.decks.download_address(link)
    return Source(link, partial(_linked_list, game, link, address)) if address else None


def _linked_list(game: Game, link: str, address: str) -> bytes:
    """For a private deck, the site redirects to its login page."""
    try:
        data = download(address)
        if LOOKS_LIKE_JSON.match(data[:100].decode(errors="replace")):
            return data
    except DownloadError as error:
        if error.status not in NEEDS_LOGIN:
            raise InputError(f"{link}: {error.why}") from error
    raise InputError(
        f"{link}: {game.decks.link_site} did not give the deck, as happens when it is private. "
        "Ask the player to share it, in their profile there, or to send its text."
    )


def _owner(file_name: str, sides: Sequence[str]) -> str:
    """The name without words such as "deck" or a side. Empty if it can't be a player's."""
    word = f"(?:{'|'.join([*sides, 'deck'])})(?:{SEPARATOR}?list)?"
    before, after = f"^(?:{SEPARATOR}*{word}(?={SEPARATOR}|$))+", f"(?:{SEPARATOR}+{word})+"
    edges = f"{before}{SEPARATOR}*|(?:['’]s)?{after}{SEPARATOR}*$"
    titled = "|".join(side.title() for side in [*sides, "deck"])
    spaced = re.sub(f"(?<=[a-z])(?=(?:{titled})$)", " ", COPY.sub("", file_name[:MAX_NAME_LENGTH]))
    name = tidy(re.sub(edges, "", spaced, flags=re.I))
    return "" if NAMES_NOBODY.fullmatch(normalise(name)) else name


class Batch:
    """Lists that are sent together. One bad list doesn't hold up the rest.

    A batch is often sent again whole, once its one bad file is mended.
    """

    def __init__(self, decks: Decks, event_id: str, checker: DeckChecker) -> None:
        self._decks, self._event_id, self._checker = decks, event_id, checker
        self._lists = EventLists(decks, event_id)
        self._done: set[str] = set()  # the lists that this batch has given
        self._replaced: list[str] = []
        self._repeated: list[str] = []
        self._asked: list[str] = []
        self._noted = 0
        self.problems: list[str] = []

    @property
    def outcome(self) -> str:
        parts = [f"Loaded {words.count(len(self._done) - len(self._repeated), 'list')}."]
        for names, sentence in (
            (self._replaced, "Replaced the earlier list of {}."),
            (
                self._repeated,
                "Already here, with the same cards: {}. "
                "For another player with that list, type their name.",
            ),
            (self._asked, "Say on this page whose list this is: {}."),
        ):
            parts += [sentence.format(words.join(dict.fromkeys(names)))] if names else []
        if self._noted:
            parts.append(f"See the notes under {words.count(self._noted, 'list')}.")
        return " ".join(parts)

    def enter(self, source: Source, player: str) -> None:
        """`player` is for lists that name nobody."""
        game, catalog = self._checker.game, self._checker.catalog
        try:
            lists = read_lists(source.read(), source.name, catalog, game.list_words)
        except InputError as error:
            self.problems += error.problems
            return
        for listed in lists:
            self.problems += listed.problems
            if listed.counts and not listed.problems:
                self._enter(listed, source, tidy(listed.player or player))

    def _enter(self, listed: CardList, source: Source, player: str) -> None:
        deck, owner = listed.as_deck(), _owner(source.file_name, self._checker.game.sides)
        name = (player or owner or source.file_name or listed.name or "Unnamed")[:MAX_NAME_LENGTH]
        new = DeckList(player=name, side=self._checker.side_of(deck), deck=deck, notes=listed.notes)
        new.source = f"{listed.player}'s list" if listed.player else "" if player else source.name
        rival = self._lists.find(name, new.side)
        if listed.player and not rival:  # the name that it bears may have been corrected here
            rival = next(iter(self._alike(new, None)), None)
        if self._checker.draft:
            self._give_to_its_seat(new)
        elif same := self._same_again(new, rival):
            self._done.add(same)
            self._repeated.append(self._lists.current[same].player)
        elif player and rival and rival not in self._done:
            self._replace(rival, new)
        elif player and rival:
            self._ask(new, rival)
        elif player:
            self._add(new)
        else:
            # Deck sites name a file after its deck, which two players may both bring.
            is_personal = bool(owner) and normalise(source.file_name) != normalise(listed.name)
            self._go_by_its_file(new, rival, is_personal)

    def _same_again(self, new: DeckList, rival: str | None) -> str | None:
        """Its player may have been renamed since, and its identity given."""
        for key, old in self._lists.current.items():
            is_its_own = key == rival or (old.source == new.source != "")
            if is_its_own and key not in self._done and adds_nothing(new.deck, old.deck):
                return key
        return None

    def _alike(self, new: DeckList, rival: str | None) -> list[str]:
        """The earlier lists, of this name or from this source, of which it may be a new version."""
        return [
            key
            for key, old in self._lists.current.items()
            if key not in self._done and old.side == new.side and is_mostly(new.deck, old.deck)
            if key == rival or old.source == new.source
        ]

    def _go_by_its_file(self, new: DeckList, rival: str | None, is_personal: bool) -> None:
        """Only a player's own file, mended, replaces a list without a question."""
        alike = self._alike(new, rival)
        from_this_file = [key for key in alike if self._lists.current[key].source == new.source]
        if is_personal and len(from_this_file) == 1:
            self._replace(from_this_file[0], new)
        elif rival and (is_personal or alike):
            self._ask(new, rival if rival in alike or not alike else alike[0])
        else:
            self._add(new)

    def _give_to_its_seat(self, new: DeckList) -> None:
        for key, old in self._lists.current.items():
            if old.side == new.side and name_key(new.player) in names_of(self._checker, old):
                self._replace(key, new)
                return
        cards = f"{new.side.title()} cards".strip()
        self.problems.append(f'Nobody called "{new.player}" drafted {cards} at this table.')

    def _add(self, new: DeckList) -> None:
        free = words.namesakes(new.player, MAX_NAME_LENGTH)
        new.player = next(name for name in free if not self._lists.find(name, new.side))
        self._entered(self._lists.add(new))

    def _replace(self, key: str, new: DeckList) -> None:
        old = self._lists.current[key]
        self._lists.replace(key, new.deck, new.notes, new.source)
        self._replaced += [old.player] if old.deck.cards else []
        self._entered(key)

    def _entered(self, key: str) -> None:
        self._done.add(key)
        self._noted += bool(self._lists.current[key].notes)

    def _ask(self, new: DeckList, rival: str) -> None:
        old = self._lists.current[rival]
        new.player, new.player_id = old.player, old.player_id
        if new not in self._decks.waiting.all(self._event_id).values():
            self._decks.waiting.add(self._event_id, new)
        self._asked.append(new.source or new.title)


def settle(decks: Decks, event_id: str, question: str, player: str | None) -> None:
    """Give a waiting list to this player, in place of any that they have; or to nobody."""
    lists = EventLists(decks, event_id)
    new = lists.waiting.get(question)
    if new is None:
        raise NotFoundError("That question has been answered already.")
    if player and (key := lists.find(player, new.side)):
        if name_key(player) != name_key(new.player):
            raise InputError(f"There is a list for {lists.current[key].title} already.")
        lists.replace(key, new.deck, new.notes, new.source)
    elif player:
        decks.waiting.give(question, player)
        return
    decks.waiting.remove(question)
