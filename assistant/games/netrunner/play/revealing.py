"""Hidden cards that are shown, and stay where they are."""

from assistant.games.netrunner.cards.text import CORP
from assistant.games.netrunner.play import events, facedown, runs
from assistant.games.netrunner.play.board import (
    ARCHIVES,
    CENTRALS,
    NOWHERE,
    Copy,
    Place,
    belongs_in,
    slot_for,
)
from assistant.games.netrunner.play.engine import (
    live,
    running,
)
from assistant.games.netrunner.play.engine.triggers import happen
from assistant.games.netrunner.play.showing import show
from assistant.games.netrunner.play.state import GameState


def reveal(game: GameState, event: events.Reveal) -> None:
    server = event.server or (game.attacked if game.run else None)
    is_installed = _reveals_an_installed_card(game, event, server)
    copy = facedown.turn_up(game, event, server) if is_installed else None
    show(game, event, CORP, "revealed")
    happen(game, "shown", CORP, copy)
    if copy is None and server == "archives":
        copy = facedown.public_copy(game, event, [ARCHIVES])
    _access_shown(game, event, copy or Copy(game.card_of(event)), server)


def _access_shown(game: GameState, event: events.Reveal, copy: Copy, server: str | None) -> None:
    """A card that acts as it is accessed is shown for that reason. Others may only be exposed."""
    is_ambush = bool(live.own_rules(game, copy, "when access"))
    run = running.implied(game, server) if is_ambush else game.run
    if run and copy.public and (is_ambush or run.phase == "access") and copy not in run.accessed:
        if is_ambush:
            runs.succeed(game, run, event)
        if copy.place == NOWHERE:
            run.loose[copy] = server or run.server
        running.access(game, copy, server)
        run.shown.append(copy.public.id)


def _reveals_an_installed_card(game: GameState, event: events.Reveal, server: str | None) -> bool:
    """Cards are shown from HQ, R&D and Archives too, by an access or by some effect."""
    card, labelled = game.card_of(event), game.board.labelled(event.label)
    if (labelled and labelled.place.in_server) or event.slot or event.index is not None:
        return True
    if server not in CENTRALS:
        return server is not None
    is_run_on = game.run is not None and game.run.server == server
    if card is None or is_run_on:
        return False
    place = Place(slot_for(card), server)
    return belongs_in(card, place) and bool(game.board.hidden_at(*place))
