"""A card's paid abilities: which can be used now, and using one."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.games.netrunner.cards import script
from assistant.games.netrunner.cards.script import Ability, Effect, Effects
from assistant.games.netrunner.cards.text import CORP, RUNNER, SIDES, expend_cost
from assistant.games.netrunner.play import archives, costs, events, facedown, playing
from assistant.games.netrunner.play.board import ARCHIVES, RIG, Copy, Place
from assistant.games.netrunner.play.engine import choosing, lines, prompts, running, triggers
from assistant.games.netrunner.play.engine.parts import Source
from assistant.games.netrunner.play.engine.values import is_blank, side_of
from assistant.games.netrunner.play.state import GameState

TRASH_IT = script.Send("self", "discard")


def usable(game: GameState, with_secrets: bool) -> Iterator[tuple[Source, int, Ability]]:
    """With each one's number in its script. The Corp's facedown discards are among the secrets."""
    board = game.board
    secret = [Copy(copy.card) for copy in board.named_discards] if with_secrets else []
    piles = [copy for side in SIDES for copy in board.at("discard", side)] + secret
    places = {
        "in_play": [copy for _, copies in game.cards_at_work() for copy in copies],
        "stolen": board.at("scored", RUNNER),
        "discard": list({copy.public.id: copy for copy in piles if copy.public}.values()),
    }
    for works, copies in places.items():
        for copy in copies:
            if card := copy.public:
                source = Source(copy, card, game.faced_ice)
                for number, rule in game.sorted_rules(card).abilities.items():
                    if rule.works == works and _can_use(game, rule, source):
                        yield source, number, rule


def trashing_itself(game: GameState, copy: Copy) -> list[tuple[Source, int, Ability]]:
    """Those of this card's that can be used now, and that trash it."""
    found = usable(game, with_secrets=False)
    return [(s, n, rule) for s, n, rule in found if s.copy is copy and TRASH_IT in rule.effects]


def _can_use(game: GameState, rule: Ability, source: Source) -> bool:
    side = side_of(rule.user, source)
    if is_blank(game, source.copy):
        return False
    if rule.clicks:
        clicks = game.clicks_a_turn(side) if game.is_next(side) else game.players[side].clicks
        is_unsure = side == game.active and game.slips.in_doubt(side, "clicks")
        if clicks < rule.clicks and not is_unsure:
            return False
    in_time = {"any": True, "run": game.is_running, "encounter": game.faced_ice is not None}
    return in_time[rule.during] and choosing.can_be_paid(game, rule.effects, source)


def source_of(game: GameState, event: events.CardMove) -> Source | None:
    """The public copy that the event names, or else one that we know nothing about."""
    if (card := game.card_of(event)) is None or not card.side:
        return None
    identity = game.players[card.side].identity_copy
    if identity and identity.public == card:
        return Source(identity, card, game.faced_ice)
    piles = [Place(area, side) for area in ("scored", "discard") for side in SIDES]
    copy = facedown.public_copy(game, event, [RIG, *facedown.server_places(game), *piles])
    return Source(copy or Copy(card), card, game.faced_ice)


def use(game: GameState, event: events.Use) -> None:
    if (source := source_of(game, event)) is None:
        return
    listed = game.sorted_rules(source.card).abilities.items()
    theirs = ((n, rule) for n, rule in listed if side_of(rule.user, source) == event.side)
    rule = next((rule for number, rule in theirs if event.ability in (None, number)), None)
    if rule is None and event.side == CORP and expend_cost(source.card) is not None:
        playing.play(game, events.Play(side=CORP, card=event.card, label=event.label))
        return
    if rule is None:
        game.slips.doubt(game.script(source.card).doubts, source.card.title)
        return
    if not (event.label or event.server or event.index is not None):  # any copy that is able
        able = (s for s, _, other in usable(game, False) if s.card == source.card and other is rule)
        source = next(able, source)
    if rule.clicks:
        doing = f"used {source.card.title}"
        costs.spend_clicks(game, event.side, rule.clicks, doing, "ability", source.copy)
    run = running.implied(game, None) if rule.during != "any" else None
    if run and rule.during == "encounter" and (ice := game.faced_ice):
        running.meet(game, run, ice)
    if rule.works == "discard" and source.side == CORP and not source.copy.place.area:
        archives.take_out(game, source.card)
        game.board.put(source.copy, ARCHIVES)
    line = lines.chosen(game, source.card)
    with lines.writing(game, line), triggers.leaning(game, rule.effects, source):
        game.resolve(game, rule.effects, source)
    triggers.happen(game, "use", event.side, source.copy)
    if rule.works == "discard":
        _move_itself(game, source, event.side)


def _move_itself(game: GameState, source: Source, side: events.Side) -> None:
    """It plays or installs itself from its pile, and nobody will enter that as well."""
    own = [g.permit.move for g in game.engine.granted if g.source and g.source.copy is source.copy]
    named = {"label": source.copy.label} if source.copy.label else {"card": source.card.id}
    if own == ["play"]:
        playing.play(game, events.Play.model_validate({"side": side, **named}))
    elif own == ["install"] and side == RUNNER:
        playing.install(game, events.Install.model_validate({"side": side, **named}))
    if own:
        game.engine.played_itself = source.card, game.engine.position


def announced(game: GameState, source: Source, event: events.Effect) -> set[str]:
    """An `effect` event brings its own numbers, and the card adds the moves and triggers to come.

    Gives the moves that the card has now paid for.
    """
    moves = {str(change.counter) for change in event.changes}
    if not moves & _paid_for(game, source):
        rules = game.sorted_rules(source.card).abilities.values()
        same_clicks = [rule.effects for rule in rules if rule.clicks == event.clicks]
        options = prompts.withdraw_for(game, source) or same_clicks
        fitting = [effects for effects in options if _gives(effects, moves)] or options
        if len(fitting) == 1:
            rest = _beyond_numbers(fitting[0], "hosted_credits" not in moves)
            with lines.writing(game, lines.chosen(game, source.card)):
                game.resolve(game, rest, source)
    return _paid_for(game, source)


def _paid_for(game: GameState, source: Source) -> set[str]:
    own = [g for g in game.engine.granted if g.source and g.source.card == source.card]
    return {granted.permit.move for granted in own}


def _gives(effects: Effects, moves: set[str]) -> bool:
    return any(isinstance(effect, script.Permit) and effect.move in moves for effect in effects)


def _beyond_numbers(effects: Effects, hosted_credits: bool) -> Effects:
    """What an `effect` event leaves to the card. Few say what became of its hosted credits."""
    kept: list[Effect] = []
    for effect in effects:
        if isinstance(effect, script.Let):
            kept.append(replace(effect, effects=_beyond_numbers(effect.effects, hosted_credits)))
        elif isinstance(effect, script.Place):
            kept += [effect] * (hosted_credits and effect.counter == "hosted_credits")
        elif isinstance(effect, script.Permit | script.Later | script.Once | script.Do):
            kept.append(effect)
    return tuple(kept)
