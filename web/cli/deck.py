"""`tableside deck`."""

import datetime
import json
import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from assistant.common import words
from assistant.common.errors import InputError
from assistant.common.files import read_bytes
from assistant.common.words import normalise
from assistant.decks.checks import Check, DeckEvent, DeckList
from assistant.decks.deck import Deck, Pool, Rules
from assistant.decks.lists import CardList, read_list, read_lists
from assistant.games.registry import GAMES
from assistant.judging.assessing import Assessed, assess
from assistant.judging.checker import DeckChecker
from assistant.judging.drafted import usual_starter
from assistant.judging.entering import link_source
from web.cli.home import open_faces, open_store, wait_for_faces, warn
from web.scanning import stills
from web.scanning.faces import how_to_get_images
from web.scanning.photos import read_photos
from web.scanning.stills import Photo, Still

FORMATS = [name for game in GAMES.values() for name in game.decks.formats]
LEGAL, ILLEGAL, INCOMPLETE = 0, 1, 3
HOW_TO_SETTLE = (
    "Add --other-cards if they are all other cards, or else --same-cards. "
    "Or take one photo of the whole deck."
)


@click.group()
def deck() -> None:
    """Check decks."""


def _number(setting: str) -> tuple[str, int]:
    if match := re.fullmatch(r"([\w-]+)=(\d{1,6})", setting):
        return match[1], int(match[2])
    raise InputError(f'--set {setting}: write a name and a whole number, as in "NAME=15"')


def _chosen_lists(checker: DeckChecker, source: str, player: str | None) -> list[CardList]:
    link = link_source(checker.game, source)
    data = link.read() if link else read_bytes(Path(source))
    lists = read_lists(data, source, checker.catalog, checker.game.list_words)
    if player:
        players = ", ".join(dict.fromkeys(listed.player for listed in lists if listed.player))
        lists = [listed for listed in lists if normalise(listed.player) == normalise(player)]
        if not any(listed.counts or listed.problems for listed in lists):
            raise InputError(f'{source}: no list is by "{player}" (it has {players or "no names"})')
    if problems := [problem for listed in lists for problem in listed.problems]:
        raise InputError(*problems)
    for listed in lists:
        warn(*listed.notes)
    return [listed for listed in lists if listed.counts]


def _with_identity(checker: DeckChecker, deck: Deck, title: str | None, source: str) -> Deck:
    if title is None and checker.lacks_identity(deck):
        if not sys.stdin.isatty():
            raise InputError(f"{source}: the list names no identity. Give it with --identity")
        title = click.prompt("The list names no identity. Which is it", err=True)
    if title and deck.identity and checker.identity_named(title).id != deck.identity:
        warn(f"{source}: the list names its identity, so --identity was not used.")
    if title is None or deck.identity:
        return checker.with_identity(deck)
    return deck.model_copy(update={"identity": checker.identity_named(title).id})


def _listed_pool(checker: DeckChecker, deck: Deck, pool: Path, starter: Path | None) -> Pool:
    def cards_in(path: Path) -> Counter[str]:
        listed = read_list(read_bytes(path), str(path), checker.catalog, checker.game.list_words)
        warn(*(f"{path}: {note}" for note in listed.notes))
        return listed.counts

    usual = cards_in(starter) if starter else usual_starter(checker, deck.copies(checker.catalog))
    return Pool(cards_in(pool) + usual)


def _counted(
    checker: DeckChecker, deck_list: DeckList, photos: Sequence[Photo], are_other: bool | None
) -> Assessed:
    """`are_other` answers for every photo. Without it, a person at a terminal is asked."""
    check, names, kept = Check(deck_list=deck_list), {}, dict[str, Still]()
    for photo in photos:
        picture = stills.add_photo(check, photo, stills.overlaps(photo.still, kept))
        names[picture.id], kept[picture.id] = photo.name, photo.still
    while are_other is not None and (questions := check.tally.questions):
        check.answer(questions[0].picture.id, are_other)
    while (found := assess(checker, check, listed=True)).questions and sys.stdin.isatty():
        doubt = found.questions[0]
        said = _doubt_in_words(checker, names[doubt.picture.id], doubt.shared)
        answer = click.confirm(f"{said} Are they all other cards?", default=None, err=True)
        check.answer(doubt.picture.id, answer)
    if found.questions:
        warn(*(_doubt_in_words(checker, names[x.picture.id], x.unsure) for x in found.questions))
        warn(HOW_TO_SETTLE)
    if found.unknown:
        warn(
            f"{words.count(found.unknown, 'card')} could not be named. Take a sharper photo, or "
            "check this deck on the dashboard, where you can tap a card and name it."
        )
    return found


def _doubt_in_words(checker: DeckChecker, name: str, cards: Counter[str]) -> str:
    return f"{name} shows {checker.catalog.named(cards)} that may have been counted already."


def _as_json(deck_list: DeckList, found: Assessed, with_photos: bool) -> dict[str, Any]:
    assert found.legality
    answer = {
        "legal": found.legal,
        "identity": found.deck.identity,
        "cards": found.deck.cards,
        "size": found.legality.size,
        **found.legality.totals,
        "findings": [
            {"code": f.code, "severity": f.severity, "message": f.message, "advice": f.advice}
            for f in found.findings
        ],
        "notes": deck_list.notes,
        "rules": found.legality.rules_used,
        **({"player": deck_list.player} if deck_list.player else {}),
    }
    if with_photos:
        match = found.comparison
        answer |= {"match": match.verdict, "missing": match.missing, "extra": match.extra}
        unsure = sum((doubt.unsure for doubt in found.questions), Counter[str]())
        answer |= {"unknown": found.unknown, "unsure": unsure}
    return answer


def _as_text(checker: DeckChecker, deck_list: DeckList, found: Assessed, with_photos: bool) -> str:
    assert found.legality
    what = checker.catalog.card(found.deck.identity or "").title or found.deck.name or "The deck"
    who = filter(None, (deck_list.player, what))
    lines = [
        f"{', '.join(who)}: {'legal' if found.legal else 'NOT LEGAL'}",
        "; ".join(found.legality.summary),
        found.legality.rules_used,
        *(f"- {finding.message} {finding.advice}".strip() for finding in found.findings),
    ]
    if with_photos:
        lines.append(f"{found.comparison.verdict.title()}: {found.comparison.summary}")
    return "\n".join(lines)


def _status(found: Assessed, with_photos: bool) -> int:
    verdict = found.comparison.verdict if with_photos else "matches"
    if not found.legal or verdict == "differs":
        return ILLEGAL
    return INCOMPLETE if verdict == "incomplete" else LEGAL


@deck.command()
@click.argument("source", metavar="LIST")
@click.option("--format", "format_id", required=True, help=f"One of {', '.join(FORMATS)}.")
@click.option("--on", type=click.DateTime(["%Y-%m-%d"]), help="The event's date; today if absent.")
@click.option(
    "--list", "list_id", default="", help="A ban list, instead of the date's; or a balance list."
)
@click.option("--identity", help="For a list that names none.")
@click.option("--player", help="Which of the file's lists; all if absent.")
@click.option("--pool", type=Path, help="What the player drafted. The starter is added.")
@click.option("--starter", type=Path, help="The starter, if not the usual one.")
@click.option("--table", type=(str, int), metavar="ID SEAT", help="Take the pool from a draft.")
@click.option("--faction-identities", is_flag=True, help="Allow the factions' draft identities.")
@click.option("--printed-limits", is_flag=True, help="Keep copy limits in a draft.")
@click.option(
    "--set",
    "numbers",
    metavar="NAME=N",
    multiple=True,
    help="One of the game's deck settings. May be repeated.",
)
@click.option("--photo", "photos", type=Path, multiple=True, help="The deck. May be repeated.")
@click.option(
    "--other-cards/--same-cards",
    default=None,
    help="Whether the copies that may have been seen twice are all other cards, or not.",
)
@click.option("--json", "as_json", is_flag=True, help="One JSON line for each list.")
def check(
    source: str, format_id: str, photos: tuple[Path, ...], as_json: bool, **given: Any
) -> None:
    """Say whether LIST is legal, and whether the photographed deck matches it.

    LIST is a file or a deck site's link. Exits 0 if legal and matching, 1 if illegal or differing,
    2 for unusable input, and 3 if cards are only unread, unknown or perhaps seen twice.
    """
    store, (table_id, seat) = open_store(), given["table"] or (None, None)
    rules = Rules(
        format=format_id,
        on=given["on"].date() if given["on"] else datetime.date.today(),
        list=given["list_id"],
        faction_identities=given["faction_identities"],
        printed_limits=given["printed_limits"],
        numbers=dict(map(_number, given["numbers"])),
    )
    checker = DeckChecker(store, DeckEvent(name="", rules=rules, table_id=table_id))
    checker.rules_used()  # refuses an unknown list or setting before any file is read
    if (given["pool"] or table_id) and not checker.is_draft:
        raise InputError(f"{format_id} is no draft format, so it has no pool")
    if given["starter"] and not given["pool"]:
        warn("--starter goes with --pool, so it was not used.")
    if checker.draft and seat not in checker.draft.seats:
        raise InputError(f"that table has no seat {seat}")
    lists = _chosen_lists(checker, source, given["player"])
    files = [(read_bytes(path), str(path)) for path in photos]
    faces = open_faces(store) if photos else None
    has_images = faces and wait_for_faces(faces, checker.game.id).state != "none"
    seen = read_photos(store, files, checker.draft, checker.game.id, faces)
    if photos and not (has_images or seen.cards):
        warn(
            f"There are no card images, so only labels are read. {how_to_get_images(checker.game)}"
        )
    warn(seen.note)
    if photos and len(lists) > 1:  # a player's two decks are told apart by what was photographed
        if len({listed.player for listed in lists}) > 1:
            raise InputError(f"{source}: there are {len(lists)} lists. Choose one with --player")
        shown = {copy.card for photo in seen.photos for copy in photo.cards.values()}
        lists = [max(lists, key=lambda listed: len(shown.intersection(listed.counts)))]
    statuses = set()
    decks = [_with_identity(checker, each.as_deck(), given["identity"], source) for each in lists]
    for listed, listed_deck in zip(lists, decks, strict=True):
        side = checker.side_of(listed_deck)
        deck_list = DeckList(
            player=listed.player, side=side, seat=seat, deck=listed_deck, notes=listed.notes
        )
        found = _counted(checker, deck_list, seen.photos, given["other_cards"])
        if given["pool"]:
            pool = _listed_pool(checker, listed_deck, given["pool"], given["starter"])
            found = replace(found, legality=checker.legality(listed_deck, pool))
        answer = deck_list, found, bool(photos)
        click.echo(json.dumps(_as_json(*answer)) if as_json else _as_text(checker, *answer))
        statuses.add(_status(found, bool(photos)))
    click.get_current_context().exit(ILLEGAL if ILLEGAL in statuses else max(statuses))
