"""What a click buys: the basic actions, playing, installing and advancing."""

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.doubts import doubts_about_its_price
from assistant.games.netrunner.cards.effects import (
    CORP,
    PLAYED_TYPES,
    RUNNER,
    effects,
    expend_cost,
    number,
    subtypes,
)
from assistant.games.netrunner.play import costs, events, facedown, turns
from assistant.games.netrunner.play.board import (
    RIG,
    RIG_TYPES,
    Copy,
    Place,
    belongs_in,
    is_installed_faceup,
    slot_for,
)
from assistant.games.netrunner.play.showing import offer, show, title_of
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
    costs.spend_clicks(game, side, game.settings.purge_clicks if action == "purge" else 1, doing)
    if ONLY_FOR.get(action, side) != side:
        message = f"{the(side)} {doing}, which is an action of {the(ONLY_FOR[action])}'s."
        game.flag(side, "wrong-side", "warning", message)
    match action:
        case "credit":
            game.players[side].credits += 1
        case "draw":
            turns.draw(game, side, 1)
        case "purge":
            for copy in game.board.installed():
                del copy.counters["virus"]
            game.point_cards.purged()
        case "remove_tag":
            _pay_with_a_tag(game, side, doing)
            game.runner.extra["tags"] = max(0, game.runner.extra["tags"] - 1)
        case "trash_resource":
            _pay_with_a_tag(game, side, doing)
            if resource := facedown.public_copy(game, event, [RIG]):
                game.board.trash(resource, RUNNER)
        case "ability":
            changeable = ("credits", "hand", "deck", "advancement", "board")
            game.slips.doubt(((side, what) for what in changeable), "a click spent on an ability")


def _pay_with_a_tag(game: GameState, side: str, doing: str) -> None:
    costs.pay(game, side, TAG_CREDITS, "for that action")
    if not game.runner.extra["tags"]:
        message = f"{the(side)} {doing}, but no tag is recorded."
        game.flag(side, "not-tagged", "warning", message, "Add the tag if there was one.")


def _price(event: events.Play | events.Install | events.Rez, card: Card | None) -> int:
    """An X that nobody gave is charged as 0."""
    printed = number(card, "cost") if card else None
    return event.paid if event.paid is not None else printed or 0


def _from_hand(
    game: GameState, event: events.Play | events.Install, types: tuple[str, ...]
) -> Copy:
    card = game.card_of(event)
    if card and card.type and (card.side != event.side or card.type not in types):
        message = f"{the(event.side)} can't {event.type} {card.title}: it is not that kind of card."
        game.flag(event.side, "wrong-card", "warning", message, "Check the card and its label.")
    costs.take_from_hand(game, event.side)
    _leave_old_place(game, event.label)
    return game.board.name(Copy(), card, event.label)


def _leave_old_place(game: GameState, label: str | None) -> None:
    """A card that comes from hand again must have been taken back, by some effect."""
    if (earlier := game.board.labelled(label)) and earlier.known:
        game.board.remove(earlier)


def play(game: GameState, event: events.Play) -> None:
    side, card = event.side, game.card_of(event)
    title = title_of(card)
    if card and side == CORP and (cost := expend_cost(card)) is not None:
        _expend(game, event, card, cost if event.paid is None else event.paid)
        return
    _allow_for_own_discount(game, card)
    clicks = effects(card).clicks if card else 1
    costs.spend_clicks_on(game, side, "play", f"played {title}", clicks)
    copy = _from_hand(game, event, PLAYED_TYPES)
    costs.pay(game, side, _price(event, card), f"to play {title}")
    show(game, event, side, "played")
    game.board.trash(copy, side)
    if card is None:
        return
    does = effects(card)
    game.players[side].credits += does.credits
    turns.draw(game, side, does.cards)
    if side == RUNNER and (does.starts_a_run or "run" in subtypes(card)):
        costs.give_runs(game, int(not game.free[RUNNER, "run"]), card)
    if "terminal" in subtypes(card):
        game.players[side].clicks = 0


def _expend(game: GameState, event: events.Play, card: Card, cost: int) -> None:
    costs.spend_clicks(game, CORP, 1, f"used {card.title} from HQ")
    copy = _from_hand(game, event, (card.type,))
    costs.pay(game, CORP, cost, f"to use {card.title}")
    show(game, event, CORP, "used")
    game.board.trash(copy, CORP)
    offer(game, card, "expended")


def _allow_for_own_discount(game: GameState, card: Card | None) -> None:
    if card:
        game.slips.doubt(doubts_about_its_price(card), card.title)


def install(game: GameState, event: events.Install) -> None:
    if event.side == CORP:
        _install_in_server(game, event)
        return
    if event.facedown:  # only an effect does this, so it takes no click
        game.use_free(RUNNER, "install")
        costs.take_from_hand(game, RUNNER)
        game.board.put(Copy(faceup=False, known=False), RIG)
        return
    card = game.card_of(event)
    _allow_for_own_discount(game, card)
    costs.spend_clicks_on(game, RUNNER, "install", f"installed {title_of(card)}")
    copy = _from_hand(game, event, RIG_TYPES)
    costs.pay(game, RUNNER, _price(event, card), f"to install {title_of(card)}")
    game.board.put(copy, RIG)
    show(game, event, RUNNER, "installed")
    _trash_older_rivals(game, copy)
    if game.memory_used > game.memory_limit and copy.is_a("program"):
        # Never a violation: the trashing that makes room is easily missed.
        message = f"the rig uses {game.memory_used} of {game.memory_limit} memory units."
        game.memory_slip = game.flag(RUNNER, "memory", "warning", message, "Trash a program.")


def _install_in_server(game: GameState, event: events.Install) -> None:
    card, label, server = game.card_of(event), event.label, event.server or ""
    slot = event.slot or slot_for(card)
    game.slips.installing()
    costs.spend_clicks_on(game, CORP, "install", "installed a card")
    costs.take_from_hand(game, CORP)
    cost = game.board.number_at("ice", server) if slot == "ice" else 0
    costs.pay(game, CORP, cost if event.paid is None else event.paid, "to install ice")
    copy = Copy(faceup=event.faceup, known=event.faceup, installed_turn=game.turn)
    game.board.put(copy, Place(slot, server))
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


def rez(game: GameState, event: events.Rez) -> None:
    card, run = game.card_of(event), game.run
    is_ice = card is not None and card.type == "ice"
    copy = facedown.turn_up(game, event, event.server or (run.server if run and is_ice else None))
    if copy.faceup:
        if card and is_installed_faceup(card):  # it has no rez, so this is how it came to be seen
            show(game, event, CORP, "revealed")
        return
    game.board.turn(copy, faceup=True)
    if is_ice and run and copy.place == Place("ice", run.server):
        run.phase, run.passed = "encounter", game.board.at("ice", run.server)[::-1].index(copy)
    elif is_ice and (run or not game.is_running) and not game.slips.in_doubt(CORP, "board"):
        message = f"{title_of(card)} was rezzed, but no run was approaching it."
        game.flag(CORP, "rez-timing", "warning", message, "If there was a run, add it in the log.")
    _allow_for_own_discount(game, card)
    costs.pay(game, CORP, _price(event, card), f"to rez {title_of(card)}")
    show(game, event, CORP, "rezzed")
    _trash_older_rivals(game, copy)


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
                board.trash(old, RUNNER if rival.side == RUNNER else CORP)
                game.note(f"{rival.title} trashed")


def advance(game: GameState, event: events.Advance) -> None:
    costs.spend_clicks(game, CORP, 1, "advanced a card")
    costs.pay(game, CORP, ADVANCE_CREDITS, "to advance a card")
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


def _likeliest_to_advance(game: GameState, event: events.Advance) -> Copy:
    slots = [event.slot] if event.slot else ["root", "ice"]
    groups = [game.board.at(slot, event.server) for slot in slots]
    allowed = [[c for c in cards if c.may_be_advanced] for cards in groups]
    # In a remote whose ice can't be advanced, a missed install is likelier than that slip.
    for cards in filter(None, allowed + (groups if event.slot else groups[:1])):
        return max(reversed(cards), key=lambda copy: copy.advancements)
    return facedown.never_seen_installed(game, "a card", Place(slots[0], event.server))
