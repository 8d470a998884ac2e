"""Cards whose place in the record is ahead of their place on the table, or behind it.

The record moves a card as soon as its text says so. A player moves it a little earlier or later,
or never, and a camera must not take that for a second move.
"""

from assistant.games.netrunner.play import events
from assistant.games.netrunner.play.board import NOWHERE, Copy
from assistant.games.netrunner.play.engine import abilities, lines, live
from assistant.games.netrunner.play.seen_card import SeenCard
from assistant.rules.formats import Outcome
from assistant.rules.log import Event

FOR_GOOD = ("elsewhere", "forfeited")


def sent(seen: SeenCard) -> list[tuple[Copy, str]]:
    """The copies that it may be, and how each went: lately, or out of the game. Newest first."""
    engine = seen.game.engine
    lately = [(copy, how) for copy, how, _ in reversed(engine.moved_itself)]
    return [
        (copy, how)
        for copy, how in lately + [(copy, "elsewhere") for copy in reversed(engine.gone)]
        if copy.public == seen.card and _has_stayed(copy, how) and _may_be(seen, copy)
    ]


def _has_stayed(copy: Copy, how: str) -> bool:
    if how in ("derezzed", "facedown"):
        return copy.place.is_installed and not copy.faceup
    areas = {"discard": "discard", "scored": "scored", "stolen": "scored"}
    return copy.place.area == areas.get(how, NOWHERE.area)


def _may_be(seen: SeenCard, copy: Copy) -> bool:
    return copy.label == seen.label if seen.label else not copy.label


def read_labelled(seen: SeenCard, zone: str) -> Outcome | None:
    """None unless a card's text has moved this one, and it isn't being brought back."""
    how = next((how for _, how in sent(seen)), None)
    if how in ("hand", "deck"):  # from there it may be discarded, stolen, or played again
        return None
    if how in FOR_GOOD or how == "facedown":
        return seen.known_already
    is_taken = zone.endswith("score")
    if how in ("scored", "stolen") and not is_taken:
        return seen.known_already
    return seen.known_already if how == "discard" and not (is_taken or seen.may_return) else None


def unless_sent(seen: SeenCard, outcome: Outcome, *hows: str) -> Outcome:
    """`outcome` is what it means if it is not a card that has yet to be moved."""
    if outcome.event and any(how in hows for _, how in sent(seen)):
        question = "A card like this has just left play. Ignore it if it has yet to be moved."
        return seen.asks(question, {"It is back in play, or is another copy": outcome.event})
    return outcome


def reasons_to_leave(seen: SeenCard) -> dict[str, Event]:
    """Entries that would trash this installed card by its own text, and that nobody has made."""
    game, copy, side = seen.game, seen.copy, seen.card.side
    if not (game.is_full and copy and copy.faceup):
        return {}
    ways: dict[str, Event] = {}
    is_next = game.is_next(side)
    # It does something as a turn begins, and so may have been used up by that.
    if is_next and any(s.copy is copy for s, _ in live.rules(game, "when turn_begins")):
        ended = events.EndTurn.model_validate({"side": game.active})
        ways[f"The {side.title()}'s turn has begun"] = ended
    for prompt in game.engine.prompts:
        for key, way in prompt.ways.items():
            is_its_own = way.source and way.source.copy is copy
            if way.is_open and is_its_own and abilities.TRASH_IT in way.effects:
                answer = lines.answer_event(prompt.id, prompt.side, key)
                ways[f"It was used: {way.label}"] = events.Answer.model_validate(answer)
    own = abilities.trashing_itself(game, copy)
    server = copy.place.owner if copy.place.in_server else None
    for nth, (_, number, rule) in enumerate(own, 1):
        use = {"side": side, "ability": number, "ends_turn": is_next and rule.clicks > 0}
        words = "Its ability was used" if len(own) == 1 else f"Its ability {nth} was used"
        ways[words] = seen.move("use", server=server, **use)
    return ways
