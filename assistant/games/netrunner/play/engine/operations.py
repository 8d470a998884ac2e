"""The few ways in which counters and cards change. Each tells the cards that wait for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from assistant.games.netrunner.cards.script import Modifier, When
from assistant.games.netrunner.cards.text import CORP, RUNNER
from assistant.games.netrunner.play import endings
from assistant.games.netrunner.play.board import Copy
from assistant.games.netrunner.play.engine import foresight, lines, live, values
from assistant.games.netrunner.play.engine.parts import DAMAGE_KINDS, OWNERS, Lasting, Source
from assistant.games.netrunner.play.engine.triggers import happen
from assistant.games.netrunner.play.state import GameState

NEVER_NEGATIVE = ("tags", "bad_publicity", "core_damage")


def change(game: GameState, side: str, counter: str, by: int, cause: Copy | None = None) -> None:
    """Of any of a player's counters. A loss stops at 0."""
    side, engine = OWNERS.get(counter, side), game.engine
    if engine.is_catching_up and by and engine.just_typed[side, counter] == by:
        del engine.just_typed[side, counter]
        lines.say(game, "counted already")
    elif counter == "draw":
        draw(game, side, max(0, by))
    elif counter in DAMAGE_KINDS:
        damage(game, counter, max(0, by), cause)
    elif counter == "next_clicks":
        game.engine.next_clicks[side] += by
        lines.add(game, side, counter, by)
    else:
        if counter == "tags" and by > 0:
            by = happen(game, "tags_due", RUNNER, cause, amount=by).amount
        by = add(game, side, counter, by)
        lines.add(game, side, counter, by)
        losses = {"credits": "credits_lost", "tags": "tags_removed"}
        what = counter if by > 0 else losses.get(counter)
        if by and what:
            happen(game, what, side, cause, None, abs(by), (side, "in_a_run" * bool(game.run)))


@contextmanager
def catching_up(game: GameState, is_so: bool = True) -> Iterator[None]:
    """The table got there first, so a total that was just typed may hold what happens now."""
    outer, game.engine.is_catching_up = game.engine.is_catching_up, is_so and game.is_full
    yield
    game.engine.is_catching_up = outer


def add(game: GameState, side: str, counter: str, by: int) -> int:
    """With no line and no trigger. Gives the change that there was room for."""
    player = game.players[side]
    if counter in ("clicks", "credits", "hand", "deck"):
        before = getattr(player, counter) or 0
        setattr(player, counter, max(0, before + by))
        return max(by, -before)
    by = max(by, -player.extra[counter]) if counter in NEVER_NEGATIVE else by
    player.extra[counter] += by
    return by


def draw(game: GameState, side: str, cards: int) -> None:
    player = game.players[side]
    drawn = cards if player.deck is None else min(cards, player.deck)
    if drawn < cards and side == CORP:
        endings.lose(game, CORP)
    taken = cards if game.slips.in_doubt(side, "deck") else drawn
    player.hand += taken
    lines.add(game, side, "draw", taken)
    if player.deck is not None:
        player.deck -= drawn


def damage(game: GameState, kind: str, amount: int, cause: Copy | None = None) -> None:
    runner = game.runner
    if amount:
        amount = happen(game, "damage_due", RUNNER, cause, None, amount, (kind,)).amount
    lines.add(game, RUNNER, kind, amount)
    if amount > runner.hand:
        endings.lose(game, RUNNER)
    lost = min(amount, runner.hand)
    runner.hand -= lost
    runner.extra["core_damage" if kind == "core" else "damage"] += amount
    game.damaged_turn = game.turn
    _trashed_unnamed(game, RUNNER, lost, "hand")
    if amount:
        happen(game, "damage", RUNNER, cause, amount=amount, details=(kind,))


def move_cards(game: GameState, side: str, count: int, source: str, to: str) -> None:
    player = game.players[side]
    held = {"hand": player.hand, "deck": player.deck}.get(source)
    count = max(0, count if held is None else min(count, held))
    for step in foresight.moved(side, count, source, to) if count else ():
        if step.counter == "hand" or player.deck is not None:
            add(game, side, step.counter, step.by)
        lines.add(game, side, step.counter, step.by, step.words)
    if source == "discard":
        leave_pile(game, side, count)
        game.engine.unnamed_returns[side] += count * (to == "hand")
    if to == "discard":
        _trashed_unnamed(game, side, count, source)


def leave_pile(game: GameState, side: str, count: int) -> None:
    game.board.take_unnamed(side, count)
    # One that was named in secret may have gone, so none turns up unasked.
    if side == CORP and count:
        game.slips.doubt([(CORP, "archives")], "cards that left Archives")


def _trashed_unnamed(game: GameState, side: str, count: int, source: str) -> None:
    game.board.add_unseen(side, count)
    game.engine.unnamed_trash[side] += count
    if count:
        happen(game, "trash_uninstalled", side, amount=count, details=(source, "unnamed"))


def place(game: GameState, copy: Copy, counter: str, by: int, side: str) -> None:
    by = max(by, -copy.counters[counter])
    copy.counters[counter] += by
    lines.add(game, OWNERS.get(counter, side), counter, by)
    if by:
        happen(game, "counters", side, copy, details=(counter,))


def purge(game: GameState) -> None:
    for copy in game.board.installed():
        if copy.counters["virus"]:
            copy.counters["virus"] = min(1, values.added_to(game, "keeps_virus", copy))
    game.point_cards.purged()
    happen(game, "purge", CORP)


def trash(game: GameState, copy: Copy, owner: str, by: str, how: str = "") -> None:
    """`how` may be "accessed" or "by_a_card"."""
    was_installed, card = copy.place.is_installed, copy.public
    is_rezzed = was_installed and copy.faceup
    holds = {"installed": was_installed, "rezzed": is_rezzed, how: bool(how)}
    holds |= {"by_runner": by == RUNNER, "corp_card": owner == CORP}
    if card and is_rezzed and game.run and by == RUNNER:
        _persist(game, Source(copy, card))
    server = copy.place.owner if copy.place.in_server else None
    game.board.trash(copy, owner)
    details = tuple(detail for detail, is_so in holds.items() if is_so)
    happen(game, "trash", by, copy, server, details=details)
    if is_rezzed:
        happen(game, "uninstall", owner, copy)
    elif not was_installed and owner == by:
        happen(game, "trash_uninstalled", owner, copy, amount=1, details=("hand",))


def trashed_unasked(game: GameState, copy: Copy) -> None:
    """The players will move it to the pile, where a camera may see it, or they may enter it."""
    game.engine.moved_itself.append((copy, "discard", game.turn))
    if copy.public:
        game.unfound[copy.public.id] += 1
        game.typed.setdefault(copy.public.id, (game.turn, "trashed"))


def _persist(game: GameState, source: Source) -> None:
    for rule in game.script(source.card).rules:
        if isinstance(rule, When | Modifier) and rule.works == "persistent":
            game.engine.lasting.append(Lasting(source, rule, "run"))
            live.changed(game)


def uninstall(game: GameState, copy: Copy, owner: str) -> None:
    """To a hand, a deck or out of the game."""
    was_active = copy.place.is_installed and copy.faceup
    copy.put_counters_aside()
    game.board.remove(copy)
    if was_active:
        happen(game, "uninstall", owner, copy)


def derez(game: GameState, copy: Copy) -> None:
    if copy.faceup:
        game.board.turn(copy, faceup=False)
        happen(game, "derez", CORP, copy)


def end_of(game: GameState, period: str, side: str | None = None) -> None:
    """Drops the rules that last until then."""
    lasting = game.engine.lasting
    kept = [x for x in lasting if x.until != period or side not in (None, x.source.side)]
    if len(kept) < len(lasting):
        game.engine.lasting = kept
        live.changed(game)
