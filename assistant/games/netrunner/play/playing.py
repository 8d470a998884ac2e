"""Playing, installing and rezzing cards."""

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.basics import basics
from assistant.games.netrunner.cards.script import leads_to
from assistant.games.netrunner.cards.text import CORP, PLAYED_TYPES, RUNNER, expend_cost, subtypes
from assistant.games.netrunner.play import costs, events, facedown, unsure
from assistant.games.netrunner.play.board import (
    RIG,
    RIG_TYPES,
    Copy,
    Place,
    belongs_in,
    is_installed_faceup,
    slot_for,
)
from assistant.games.netrunner.play.engine import (
    lines,
    operations,
    payments,
    permits,
    prompts,
    running,
    triggers,
    values,
)
from assistant.games.netrunner.play.engine.parts import Granted, Happening, OpenRun, Prompt, Way
from assistant.games.netrunner.play.engine.triggers import happen
from assistant.games.netrunner.play.showing import show, title_of
from assistant.games.netrunner.play.state import GameState, the


def _pay_for(
    game: GameState,
    event: events.Play | events.Install | events.Rez,
    copy: Copy,
    granted: Granted | None,
    what_for: str,
    printed: int | None = None,
) -> int:
    """An X that nobody gave is charged as 0."""
    side, credits = event.actor or CORP, event.paid
    if printed is None:
        printed = copy.printed("cost")
    if credits is None:
        credits = payments.price(game, side, event.type, copy, printed, granted)
    payments.pay(game, side, credits, what_for, event.type, copy)
    return credits


def _from_hand(
    game: GameState,
    event: events.Play | events.Install,
    copy: Copy,
    types: tuple[str, ...],
    granted: Granted | None,
) -> str | None:
    """Gives the zone that it really came from, if that is known."""
    card = copy.card
    if card and card.type and (card.side != event.side or card.type not in types):
        message = f"{the(event.side)} can't {event.type} {card.title}: it is not that kind of card."
        game.flag(event.side, "wrong-card", "warning", message, "Check the card and its label.")
    zone = permits.zone_left(game, granted, event.source or _played_from_its_pile(game, event))
    was_known = _leave_old_place(game, event.label)
    costs.take_card(
        game, event.side, copy, "elsewhere" if was_known and zone == "discard" else zone
    )
    game.board.name(copy, card, event.label)
    return zone


def _played_from_its_pile(game: GameState, event: events.Play | events.Install) -> str | None:
    """Its label lies in the discard pile, from where its own ability lets it be played."""
    copy = game.board.labelled(event.label)
    if copy is None or copy.public is None or copy.place.area != "discard":
        return None
    own = game.sorted_rules(copy.public).abilities.values()
    is_allowed = any(r.works == "discard" and leads_to(r.effects, event.type) for r in own)
    return "discard" if is_allowed else None


def _leave_old_place(game: GameState, label: str | None) -> bool:
    """A card that comes from hand again must have been taken back, by some effect."""
    if (earlier := game.board.labelled(label)) and earlier.known:
        game.board.remove(earlier)
    return bool(earlier and earlier.known)


def play(game: GameState, event: events.Play) -> None:
    side, card = event.side, game.card_of(event)
    title, copy = title_of(card), Copy(card)
    if card and side == CORP and (cost := expend_cost(card)) is not None:
        _expend(game, event, card, cost if event.paid is None else event.paid)
        return
    _allow_for_own_discount(game, card)
    granted, clicks = costs.permit_for(game, side, "play", copy), basics(card).clicks if card else 1
    if granted is None:
        clicks = max(1, payments.price(game, side, "clicks", copy, clicks, None))
        costs.spend_clicks(game, side, clicks, f"played {title}", "play", copy)
    elif granted.source and granted.permit.pays_extra_clicks:
        costs.take_clicks(game, side, clicks - 1, f"played {title}")
    zone = _from_hand(game, event, copy, PLAYED_TYPES, granted)
    paid = _pay_for(game, event, copy, granted, f"to play {title}")
    show(game, event, side, "played")
    game.board.trash(copy, side)
    # A card of the wrong side has been flagged, and works for whoever played it.
    theirs = Copy(card.model_copy(update={"side": side})) if card and card.side != side else copy
    happen(game, "play", side, theirs, amount=paid, details=(zone or "",))
    permits.finish(game, granted, copy)
    if card and "terminal" in subtypes(card):
        game.players[side].clicks = 0


def _expend(game: GameState, event: events.Play, card: Card, cost: int) -> None:
    copy = Copy(card)
    costs.spend_clicks(game, CORP, 1, f"used {card.title} from HQ", "ability", copy)
    _from_hand(game, event, copy, (card.type,), None)
    payments.pay(game, CORP, cost, f"to use {card.title}")
    show(game, event, CORP, "used")
    if game.is_full:
        unsure.card_acts(game, card)
    game.board.trash(copy, CORP)
    happen(game, "reveal", CORP)
    happen(game, "trash_uninstalled", CORP, copy, amount=1, details=("hand",))
    happen(game, "expend", CORP, copy)


def _allow_for_own_discount(game: GameState, card: Card | None) -> None:
    if card:
        game.slips.doubt(game.script(card).doubts_price, card.title)


def install(game: GameState, event: events.Install) -> None:
    if event.side == CORP:
        _install_in_server(game, event)
        return
    if event.facedown:  # only an effect does this, so it takes no click
        permits.use(game, RUNNER, "install")
        copy = Copy(faceup=False, known=False)
        costs.take_card(game, RUNNER, copy, event.source or "hand")
        game.board.put(copy, RIG)
        return
    card = game.card_of(event)
    copy = Copy(card, was_at=RIG)
    _allow_for_own_discount(game, card)
    if (granted := costs.permit_for(game, RUNNER, "install", copy)) is None:
        costs.spend_clicks(game, RUNNER, 1, f"installed {title_of(card)}", "install", copy)
    zone = _from_hand(game, event, copy, RIG_TYPES, granted)
    paid = _pay_for(game, event, copy, granted, f"to install {title_of(card)}")
    copy.installed_turn = game.turn
    game.board.put(copy, RIG)
    show(game, event, RUNNER, "installed")
    _trash_older_rivals(game, copy)
    permits.finish(game, granted, copy)
    happen(game, "install", RUNNER, copy, amount=paid, details=(zone or "",))
    if game.memory_used > game.memory_limit and copy.is_a("program"):
        # Never a violation: the trashing that makes room is easily missed.
        message = f"the rig uses {game.memory_used} of {game.memory_limit} memory units."
        game.memory_slip = game.flag(RUNNER, "memory", "warning", message, "Trash a program.")


def _install_in_server(game: GameState, event: events.Install) -> None:
    card, label, server = game.card_of(event), event.label, event.server or ""
    place = Place(event.slot or slot_for(card), server)
    copy = Copy(
        card if event.faceup else None, faceup=event.faceup, known=event.faceup, was_at=place
    )
    game.slips.installing()
    if (granted := costs.permit_for(game, CORP, "install", copy)) is None:
        costs.spend_clicks(game, CORP, 1, "installed a card", "install", copy)
    zone = permits.zone_left(game, granted, event.source)
    costs.take_card(game, CORP, copy, zone)
    cost = game.board.number_at(*place) if place.area == "ice" else 0
    paid = _pay_for(game, event, copy, granted, "to install ice", cost)
    details = (zone or "", "new_server" * (server not in game.board.servers))
    copy.installed_turn = game.turn
    running.put_in_server(game, copy, place, _position(game, event, granted))
    waiting, game.awaiting_install = game.awaiting_install, None
    if waiting and not event.is_named and not event.faceup and belongs_in(waiting[0], copy.place):
        card, label = waiting
    if event.faceup:
        _leave_old_place(game, label)
        game.board.name(copy, card, label)
        facedown.check_place(game, copy)
        show(game, event, CORP, "installed")
    else:
        facedown.name_in_secret(game, copy, card, label)
    permits.finish(game, granted, copy)
    happen(game, "install", CORP, copy, server, paid, details)


def _position(game: GameState, event: events.Install, granted: Granted | None) -> int | None:
    """Ice goes outermost, unless a card puts it elsewhere."""
    if granted is None or not game.is_full:
        return None
    ice = game.board.at("ice", event.server or "")
    source = granted.source
    if event.index is None and granted.permit.inward and source and source.copy in ice:
        return ice.index(source.copy)
    return event.index


def rez(game: GameState, event: events.Rez) -> None:
    card, is_ice = game.card_of(event), slot_for(game.card_of(event)) == "ice"
    attacked = game.run.server or None if game.run and is_ice else None
    copy = facedown.turn_up(game, event, event.server or attacked)
    if copy.faceup:
        if card and is_installed_faceup(card):  # it has no rez, so this is how it came to be seen
            show(game, event, CORP, "revealed")
        return
    granted = permits.use_or_assume(game, CORP, "rez", copy)
    is_early = values.added_to(game, "rezzed_any_time", copy) and game.ice_ahead[:1] != [copy]
    run = _run_that_reaches(game, copy) if is_ice and not (granted or is_early) else None
    if run:  # passing the ice before it may have made it cheaper
        granted = permits.use_or_assume(game, CORP, "rez", copy)
    elif game.is_full and game.ice_ahead[:1] == [copy] and not game.encounter:
        run = game.run
    _allow_for_own_discount(game, card)
    _pay_for(game, event, copy, granted, f"to rez {title_of(card)}")
    game.board.turn(copy, faceup=True)
    show(game, event, CORP, "rezzed")
    _trash_older_rivals(game, copy)
    happen(game, "rez", CORP, copy, copy.spot.owner)
    permits.finish(game, granted, copy)
    if run and game.run is run and copy.faceup:
        running.meet(game, run, copy)
    elif not is_ice:
        _catch_up(game, copy)


def _run_that_reaches(game: GameState, ice: Copy) -> OpenRun | None:
    server = ice.place.owner
    run = running.implied(game, server) if game.attacked in (None, server) else game.run
    if run and ice.place == Place("ice", run.server):
        if game.is_full and run.phase == "access":
            return None
        running.reach(game, run, ice)
        return run
    may_be_here = game.is_running and not (run and run.server)  # nobody has entered where it is
    if not may_be_here and not game.slips.in_doubt(CORP, "board"):
        message = f"{title_of(ice.card)} was rezzed, but no run was approaching it."
        game.flag(CORP, "rez-timing", "warning", message, "If there was a run, add it in the log.")
    return None


def _catch_up(game: GameState, copy: Copy) -> None:
    """A card is often rezzed just in time for something that the tracker has already gone past."""
    run, history = game.run, game.engine.history
    if run and run.phase == "server":
        happen(game, "approach_server", RUNNER, server=run.server, only=copy)
    if not game.is_full or game.active != CORP or not (history["action"] or game.turn > 1):
        return
    last = history["action"][-1] if history["action"] else Happening("turn_begins", CORP)
    what = "the last action" if history["action"] else "the turn began"
    for source, rule in triggers.listeners(game, last):
        if source.copy is copy and triggers.is_due(game, rule, source, last):
            ways = {"before": Way("Before", source.at(last), rule.effects), "after": Way("After")}
            asked = lines.next_id(game, f"{source.card.id}.in_time")
            question = f"Was it rezzed before {what}?"
            prompts.put_if_it_matters(game, Prompt(asked, CORP, source.card, question, ways))


def _trash_older_rivals(game: GameState, new: Copy) -> None:
    """A second unique card, console, or region in one server trashes the first."""
    card, board = new.card, game.board
    if card is None:
        return
    kinds = {"console", "region"}.intersection(subtypes(card))
    for rival, area, copies in list(board.active()):
        unique = card.facts.get("is_unique") and rival.title == card.title
        if area == "scored" or not (unique or kinds.intersection(subtypes(rival))):
            continue
        for old in list(copies):
            if old is not new and (unique or old.place == new.place):
                owner = RUNNER if rival.side == RUNNER else CORP
                if game.is_full:
                    operations.trashed_unasked(game, old)
                operations.trash(game, old, owner, owner)
                game.note(f"{rival.title} trashed")
