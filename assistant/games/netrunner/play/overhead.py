"""What a card that has settled faceup in a zone means."""

from collections.abc import Mapping

from assistant.games.netrunner.cards.text import (
    CORP,
    PLAYED_TYPES,
    RUNNER,
    expend_cost,
    number,
    printed_worth,
)
from assistant.games.netrunner.play import strays
from assistant.games.netrunner.play.board import (
    CENTRALS,
    RIG,
    RIG_TYPES,
    Place,
    is_installed_faceup,
    server_title,
    slot_for,
)
from assistant.games.netrunner.play.seen_card import RECORDED_ALREADY, SeenCard
from assistant.rules.formats import Outcome
from assistant.sightings.zones import Zone

MIDDLE = "middle"
SERVERS = (*CENTRALS, *(f"remote{number}" for number in range(1, 6)))
COLUMN = 1 / (len(SERVERS) + 1)
CORP_DEPTH, RUNNER_EDGE = 0.5, 0.66
# With the players left and right, 60 cm holds six servers, and the piles lie behind the play.
SIDE_SERVERS, SIDE_CORP_DEPTH, SIDE_RUNNER_EDGE = 6, 0.45, 0.55
SIDE_SCORE_DEPTH, SIDE_RIG_EDGE = 0.13, 0.82


def _server_zone(number: int, server: str) -> Zone:
    near = 0 if server in CENTRALS else SIDE_SCORE_DEPTH
    side_box = ((number - 1) / SIDE_SERVERS, near, number / SIDE_SERVERS, SIDE_CORP_DEPTH)
    box = (number * COLUMN, 0, (number + 1) * COLUMN, CORP_DEPTH)
    return Zone(server_title(server), box, side_box if number <= SIDE_SERVERS else None)


# As the Corp sees the table: x runs to the right, and y away from the Corp.
ZONES: Mapping[str, Zone] = {
    "corp_score": Zone(
        "Corp's score area", (0, 0, COLUMN, CORP_DEPTH), (0.5, 0, 1, SIDE_SCORE_DEPTH)
    ),
    **{server: _server_zone(number, server) for number, server in enumerate(SERVERS, 1)},
    "corp_discard": Zone(
        "Archives pile", (COLUMN, 0, 2 * COLUMN, 0.2), (0, 0, 1 / SIDE_SERVERS, 0.16), is_pile=True
    ),
    MIDDLE: Zone(
        "Middle", (0, CORP_DEPTH, 1, RUNNER_EDGE), (0, SIDE_CORP_DEPTH, 1, SIDE_RUNNER_EDGE)
    ),
    "runner_discard": Zone(
        "Heap", (0, RUNNER_EDGE, 0.14, 1), (0, SIDE_RIG_EDGE, 0.3, 1), is_pile=True
    ),
    "rig": Zone("Rig", (0.14, RUNNER_EDGE, 0.8, 1), (0, SIDE_RUNNER_EDGE, 1, SIDE_RIG_EDGE)),
    "runner_score": Zone(
        "Runner's score area", (0.8, RUNNER_EDGE, 1, 1), (0.5, SIDE_RIG_EDGE, 1, 1)
    ),
}


def read_in_zone(seen: SeenCard, zone: str) -> Outcome | None:
    side, _, area = zone.partition("_")
    if seen.label and (known := strays.read_labelled(seen, zone)):
        return known
    if area == "score":
        return _in_score_area(seen, side)
    if area == "discard":
        return _in_discard_pile(seen) if side == seen.card.side else None
    if seen.card.type in PLAYED_TYPES:
        return seen.unless_typed(_unless_still_there(seen, _played(seen, zone)))
    if seen.card.type in RIG_TYPES:
        if seen.place == RIG:
            return seen.known_already
        return seen.unless_typed(_unless_still_there(seen, seen.from_hand("install")), RIG)
    if accessed := _accessed(seen, zone):
        return accessed
    outcome = _in_server(seen, zone) if zone in SERVERS else None
    outcome = outcome and _unless_still_there(seen, outcome)
    return outcome and seen.unless_typed(outcome, Place(slot_for(seen.card), zone))


def _unless_still_there(seen: SeenCard, outcome: Outcome) -> Outcome:
    """A card that went back to a hand or a deck has no place in the record to be known by."""
    return strays.unless_sent(seen, outcome, "hand", "deck") if seen.label else outcome


def _accessed(seen: SeenCard, zone: str) -> Outcome | None:
    """A card that the Runner has turned up, where it can be nothing else."""
    game, server = seen.game, seen.game.attacked
    if not (game.is_full and game.is_running) or zone not in (MIDDLE, server) or seen.is_rezzed:
        return None
    if seen.place and (not seen.place.in_server or (game.run and seen.copy in game.run.accessed)):
        return seen.known_already if seen.place.in_server else None
    shown = seen.move("reveal", server=server)
    if seen.is_accessed_already:
        return seen.asks(RECORDED_ALREADY, {"It is another copy": shown})
    # Nothing is rezzed during the access, or in the middle of the table, and no agenda ever is.
    is_accessing = game.run is not None and game.run.phase == "access"
    is_plain = is_accessing or zone == MIDDLE or seen.card.type == "agenda"
    return Outcome(seen.uses, shown) if seen.is_ambush and is_plain else None


def _in_score_area(seen: SeenCard, side: str) -> Outcome | None:
    if printed_worth(seen.card) is None:
        return None
    if seen.place == Place("scored", side):
        return seen.known_already
    if seen.place and seen.place.area == "scored":
        swap = seen.move("steal" if side == RUNNER else "score")
        if not seen.label:  # by its title alone, that would score another copy
            swap = seen.move("forfeit", side=seen.place.owner, to_opponent=True)
        return seen.asks("This card was in the other score area.", {"It has changed sides": swap})
    if side == RUNNER:
        outcome = seen.means("steal")
    else:
        outcome = seen.is_scored if seen.card.type == "agenda" else seen.means("score")
    was_scored = any(place.area == "scored" for place in seen.typed_places)
    return seen.unless_typed(outcome, Place("scored", side)) if was_scored else outcome


def _in_discard_pile(seen: SeenCard) -> Outcome:
    game, card, side = seen.game, seen.card, seen.card.side
    pile = Place("discard", side)
    if seen.place == pile:
        return seen.known_already
    if pile in seen.typed_places:
        return seen.unless_typed(seen.means("discard", side=side), pile)
    accessed = side == CORP and game.is_running and game.attacked != "archives"
    in_reach = seen.place is None or seen.place.owner == game.attacked
    if accessed and in_reach and number(card, "trash_cost") is not None:
        return _unless_it_trashed_itself(seen, RUNNER)
    if any(place.is_installed for place in seen.typed_places):
        ways = {"The installed one was trashed": seen.move("trash", side=side)}
        if not seen.has_no_other_copy:
            ways["Another copy was discarded"] = seen.move("discard", side=side)
        return Outcome.one_of(seen.uses, "A card like this is installed. Which is this?", ways)
    if seen.place and seen.place.is_installed:
        return _unless_it_trashed_itself(seen, CORP if _corp_paid_for_it(seen) else side)
    is_turned_up = side == CORP and game.attacked == "archives" and game.board.unseen_discards[CORP]
    if game.is_full and is_turned_up and not seen.is_due_in_its_pile:
        return seen.means("discard", side=side, server="archives")
    has_a_click = side == game.active and game.players[side].clicks > 0
    could_be_played = has_a_click or seen.is_paid_for("play")
    is_playable = card.type in PLAYED_TYPES or expend_cost(card) is not None
    if is_playable and could_be_played and not seen.is_due_in_its_pile:
        answers = {"Played": seen.own_move("play"), "Discarded": seen.move("discard", side=side)}
        return seen.asks("A card went straight to a discard pile. What happened?", answers)
    return seen.means("discard", side=side)


def _unless_it_trashed_itself(seen: SeenCard, by: str) -> Outcome:
    """As a plain trash, a card that was used would lose its owner what it paid."""
    trashed, ways = seen.trashed_by(by), strays.reasons_to_leave(seen)
    if not (ways and trashed.event):
        return trashed
    plain = "It was only trashed" if by == seen.card.side else f"The {by.title()} trashed it"
    return seen.asks("An installed card has gone to its pile. Why?", ways | {plain: trashed.event})


def _corp_paid_for_it(seen: SeenCard) -> bool:
    """With an action card, which can't say which resource it is for."""
    actions = seen.game.engine.history.get("action", [])[-1:]
    is_unnamed = any("trash_resource" in one.details and one.copy is None for one in actions)
    return is_unnamed and seen.card.type == "resource"


def _played(seen: SeenCard, zone: str) -> Outcome:
    game = seen.game
    last = game.board.at("discard", seen.card.side)[-1:]
    if game.is_full:  # while it lies there, it may send other cards to the pile
        last += [
            happening.copy for happening in game.engine.history.get("play", ()) if happening.copy
        ]
    is_lying = seen.copy in last and not (game.is_full and seen.may_return)
    if seen.place and (seen.place.area != "discard" or is_lying):
        return seen.known_already
    hidden = [slot for slot in ("ice", "root") if game.board.hidden_at(slot, zone)]
    if seen.card.side == CORP and zone in SERVERS and hidden:
        turned = seen.move("reveal", server=zone, slot=hidden[0])
        answers = {"Played": seen.own_move("play"), "Turned over": turned}
        return seen.asks(f"A card is faceup in {server_title(zone)}. What happened?", answers)
    return seen.from_hand("play")


def _in_server(seen: SeenCard, server: str) -> Outcome | None:
    game, card = seen.game, seen.card
    if seen.is_rezzed or (seen.place and seen.place.area == "scored"):
        return seen.known_already
    question = f"A card is faceup in {server_title(server)}. What happened?"
    is_run_on = game.attacked == server
    if card.type == "agenda":
        if is_installed_faceup(card) and (game.active == CORP or seen.is_paid_for("install")):
            return Outcome(seen.uses, seen.own_move("install", server=server, faceup=True))
        if server in CENTRALS and not is_run_on and not seen.place:
            installed = seen.move("reveal", server=server, slot="root")
            shown = seen.move("reveal", server=server)
            return seen.asks(question, {"Turned over": installed, "Only shown": shown})
        return None  # on its way to a score area
    slot_has_hidden = any(not c.faceup for c in game.board.at(slot_for(card), server))
    if card.type == "ice":
        is_plain = is_run_on and (slot_has_hidden or server not in CENTRALS)
    else:  # the Runner turns these over too, to access them
        is_plain = not is_run_on and (game.active == CORP or not game.runner.clicks)
    is_plain |= seen.is_paid_for("rez") and not is_run_on
    is_plain &= not _may_not_have_been_turned_down(seen, server)
    if is_plain and (seen.place is None or seen.place.in_server):
        return seen.means("rez", server=server)
    answers = {"Rezzed": seen.move("rez", server=server)}
    if not seen.place:
        answers["Only accessed or exposed"] = seen.move("reveal", server=server)
    return seen.asks(question, answers)


def _may_not_have_been_turned_down(seen: SeenCard, server: str) -> bool:
    """A card's text has just derezzed it. Ice is rezzed afresh in any later run."""
    game = seen.game
    derezzed = [c for c, how in strays.sent(seen) if how == "derezzed" and c.place.owner == server]
    if seen.card.type != "ice" or game.attacked != server:
        return bool(derezzed)
    lately = game.engine.history.get("derez", ())
    return any(one.copy in derezzed and game.run and one.run == game.run.number for one in lately)
