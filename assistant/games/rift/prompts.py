"""Whose move it is and what to do, in words that anyone may read."""

from assistant.common import words
from assistant.games.rift.card_set import DeckName
from assistant.games.rift.events import SEATS, other
from assistant.games.rift.extra_draft import FIRST_PICK, SECOND_PICK, VETO
from assistant.games.rift.main_draft import PileRound
from assistant.games.rift.state import RiftTable


def headline(table: RiftTable) -> str:
    moving = {seat: task for seat in SEATS if (task := table.task(seat))}
    if not moving:
        return "The decks are ready"
    if table.phase == "deal":
        return f"Deal a card to {words.join(map(table.header.name_of, moving))}"
    if table.settings.method == "random":
        return "Draw the decks"
    if len(moving) == len(SEATS) and len(set(moving.values())) == 1:
        return f"Both players {moving[1]}"
    verbs = {"pick": "picks", "veto": "vetoes", "build": "builds"}
    return ", and ".join(f"{table.header.name_of(s)} {verbs[task]}" for s, task in moving.items())


def instruction(table: RiftTable, seat: int) -> str:
    """What this seat is to do, or what it waits for."""
    opponent, task = table.header.name_of(other(seat)), table.task(seat)
    if table.finished:
        return "Shuffle your main deck, and keep your extra deck beside it."
    if task == "build":
        return _building(table)
    if table.phase == "main" and (current := table.stages.current):
        if not task:
            return f"Wait for {opponent}."
        return _at_a_main_pile(current, opponent) + _reminder(table, current.turn == 0, "main")
    if task == "deal":
        left = 2 * (table.settings.extra_pile_size - 3)
        return f"You get one of the last {left} cards, shuffled together, at random."
    step = table.stages.extra.step(seat)
    if task is None:
        return f"Wait for {opponent}{', then swap piles' if step == SECOND_PICK else ''}."
    return {
        FIRST_PICK: "Take one of the two extra piles, and pick 1 card from it."
        + _reminder(table, True, "extra"),
        SECOND_PICK: f"Swap piles with {opponent}, and pick 1 card from your new pile.",
        VETO: "Veto 1 card from the pile in your hand. It is discarded.",
    }[step]


def _at_a_main_pile(current: PileRound, opponent: str) -> str:
    if current.turn == current.length - 1:
        return f"Pick the last card from pile {current.number}, and discard the rest."
    if current.turn == 0:
        return f"Take up pile {current.number}, pick 1 card, and pass the rest to {opponent}."
    return f"Pick 1 card from pile {current.number}, and pass the rest to {opponent}."


def _reminder(table: RiftTable, opening: bool, deck: DeckName) -> str:
    """At a table that registers its piles, and has not yet registered this one."""
    current = table.stages.current
    needed = current.number if current else table.piles.needed(deck)
    unread = table.reported.piles and len(table.piles.of_deck(deck)) < needed
    reminder = " Register the pile first: type it, or spread it for the camera."
    return reminder if opening and unread else ""


def _building(table: RiftTable) -> str:
    main, extra = table.settings.unaligned("main"), table.settings.unaligned("extra")
    cards = f"{main} Unaligned cards for the main deck, and {extra} for the extra deck"
    return f"You get {cards}." if table.settings.method == "random" else f"Choose {cards}."
