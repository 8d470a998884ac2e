"""The basic actions that bring no card into play."""

from assistant.games.netrunner.cards.text import (
    CORP,
    RUNNER,
)
from assistant.games.netrunner.play import costs, events, facedown
from assistant.games.netrunner.play.board import (
    RIG,
    Copy,
    Place,
)
from assistant.games.netrunner.play.engine import (
    operations,
    payments,
)
from assistant.games.netrunner.play.engine.triggers import happen
from assistant.games.netrunner.play.state import GameState, the

TAG_CREDITS = 2  # to remove one, or to trash a tagged Runner's resource
ADVANCE_CREDITS = 1
DOINGS = {
    "credit": "took a credit",
    "draw": "drew a card",
    "purge": "purged virus counters",
    "remove_tag": "removed a tag",
    "trash_resource": "trashed a resource",
    "ability": "spent a click",
}
ONLY_FOR = {"purge": CORP, "trash_resource": CORP, "remove_tag": RUNNER}


def act(game: GameState, event: events.Action) -> None:
    side, action, doing = event.side, event.action, DOINGS[event.action]
    clicks = game.settings.purge_clicks if action == "purge" else 1
    resource = facedown.public_copy(game, event, [RIG]) if action == "trash_resource" else None
    costs.spend_clicks(game, side, clicks, doing, action, resource)
    if ONLY_FOR.get(action, side) != side:
        message = f"{the(side)} {doing}, which is an action of {the(ONLY_FOR[action])}'s."
        game.flag(side, "wrong-side", "warning", message)
    match action:
        case "credit":
            game.players[side].credits += 1
        case "draw":
            operations.draw(game, side, 1)
        case "purge":
            operations.purge(game)
        case "remove_tag":
            _pay_with_a_tag(game, side, doing, "remove_tag")
            operations.change(game, RUNNER, "tags", -1)
        case "trash_resource":
            _pay_with_a_tag(game, side, doing, "other")
            if resource and resource.place == RIG:
                operations.trash(game, resource, RUNNER, side)
        case "ability":
            changeable = ("credits", "hand", "deck", "advancement", "board")
            game.slips.doubt(((side, what) for what in changeable), "a click spent on an ability")


def _pay_with_a_tag(game: GameState, side: str, doing: str, purpose: str) -> None:
    payments.pay(game, side, TAG_CREDITS, "for that action", purpose)
    if not game.runner.extra["tags"]:
        message = f"{the(side)} {doing}, but no tag is recorded."
        game.flag(side, "not-tagged", "warning", message, "Add the tag if there was one.")


def advance(game: GameState, event: events.Advance) -> None:
    costs.spend_clicks(game, CORP, 1, "advanced a card", "advance")
    payments.pay(game, CORP, ADVANCE_CREDITS, "to advance a card")
    copy = facedown.pointed_at(game, event) if event.index is not None else None
    if copy is None:
        copy = _likeliest_to_advance(game, event)
        copy.guessed += 1
    copy.counters["advancement"] += 1
    copy.advanced_turn = game.turn
    if Place(event.slot or "root", event.server).is_remote_root:
        root = game.board.at("root", event.server)
        game.slips.advanced(root if event.index is None else root[event.index :][:1])
    if copy.public and not copy.may_be_advanced and not game.slips.in_doubt(CORP, "advancement"):
        facedown.flag_not_advanceable(game, copy.public)
    happen(game, "advance", CORP, copy, event.server)


def _likeliest_to_advance(game: GameState, event: events.Advance) -> Copy:
    slots = [event.slot] if event.slot else ["root", "ice"]
    groups = [game.board.at(slot, event.server) for slot in slots]
    allowed = [[c for c in cards if c.may_be_advanced] for cards in groups]
    # In a remote whose ice can't be advanced, a missed install is likelier than that slip.
    for cards in filter(None, allowed + (groups if event.slot else groups[:1])):
        return max(reversed(cards), key=lambda copy: copy.advancements)
    return facedown.never_seen_installed(game, "a card", Place(slots[0], event.server))
