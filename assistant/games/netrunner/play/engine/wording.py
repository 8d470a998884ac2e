"""Changes and effects in a few words, for buttons and the log."""

from collections.abc import Iterable

from assistant.common import words
from assistant.games.netrunner.cards import script
from assistant.games.netrunner.play.board import server_title
from assistant.games.netrunner.play.engine.parts import ACTIONS, DAMAGE_KINDS, Step

SILENT = " "  # as a step's words, when another step says it
FOR_NOTHING = 50  # a discount above any price
NOUNS = {
    "clicks": ("click", "clicks"),
    "credits": ("credit", "credits"),
    "points": ("point", "points"),
    "tags": ("tag", "tags"),
    "hand": ("card in hand", "cards in hand"),
    "deck": ("card in the deck", "cards in the deck"),
    "target": ("point needed", "points needed"),
    "clicks_a_turn": ("click a turn", "clicks a turn"),
    "next_clicks": ("click next turn", "clicks next turn"),
    "advancement": ("advancement", "advancements"),
    "hosted_cards": ("hosted card", "hosted cards"),
    "hosted_credits": ("on the card", "on the card"),
    **{kind: (f"{kind} counter", f"{kind} counters") for kind in ("agenda", "virus", "power")},
}
DOINGS = {
    "end_run": "end the run",
    "bypass": "bypass the ice",
    "deny_success": "the run is not declared successful",
    "restart": "back to the outermost ice",
    "encounter_again": "encounter it again",
    "purge": "purge",
    "encounter_it": "the Runner encounters it",
    "jack_out": "jack out",
    "take_on": "host it here",
    "swap_with_hidden": "swap it with ice from HQ",
    "win": "win the game",
}
SENDINGS = {
    "discard": "trash {}",
    "elsewhere": "remove {} from the game",
    "hand": "{} goes back to hand",
    "deck": "{} goes into the deck",
    "scored": "{} goes to the Corp's score area",
    "stolen": "{} goes to the Runner's score area",
    "forfeited": "forfeit {}",
    "derezzed": "derez {}",
    "facedown": "turn {} facedown",
}
ZONES = {
    "hand": "hand",
    "deck": "the deck",
    "discard": "the discard pile",
    "elsewhere": "where it is hosted or set aside",
}


def change(side: str, counter: str, by: int, own_side: str) -> str:
    if counter in DAMAGE_KINDS:
        return f"{by} {counter} damage"
    whose = "" if side == own_side else f"{side.title()} "
    if counter == "fetch":
        return "not from the hand"
    if counter == "flipped":
        return "flip"
    if counter in ACTIONS:
        return f"{whose}{words.count(by, counter)} for no click"
    if counter == "draw":
        return f"{whose}draw{'s' * bool(whose)} {by}"
    plain = counter.replace("_", " ")
    noun = words.count(abs(by), *NOUNS.get(counter, (plain, plain)))
    return f"{whose}{'−' if by < 0 else '+'}{noun}"


def of_steps(steps: Iterable[Step], own_side: str) -> str:
    said = (s.words or change(s.side, s.counter, s.by, own_side) for s in steps if not s.later)
    return ", ".join(one for one in said if one != SILENT)


def of_effect(effect: script.Do | script.Redirect | script.Say) -> str:
    if isinstance(effect, script.Do):
        return DOINGS.get(effect.what, "")
    if isinstance(effect, script.Redirect):
        return f"the run moves to {server_title(effect.server)}"
    return effect.text


def of_sending(to: str, is_itself: bool) -> str:
    return SENDINGS[to].format("it" if is_itself else "that card")


def of_choice(effect: script.Effect, ways: list[str]) -> str:
    if isinstance(effect, script.Trace):
        return f"then {ways[0]}" if ways[0] else ""
    if isinstance(effect, script.Choose):
        if effect.question:
            return "a psi game" if len(ways) == 9 else "a question"
        labels = [option.label or way for option, way in zip(effect.options, ways, strict=True)]
        return "may " * effect.optional + " or ".join(filter(None, labels))
    if isinstance(effect, script.ChooseCard):
        return f"{ways[0]} ({'each' if effect.every else 'choose the'} card)" if ways[0] else ""
    return f"{ways[0]} (choose how many)" if ways[0] else ""


def of_permit(permit: script.Permit, discount: int, times: int) -> str:
    move = {"fire": "resolve another subroutine", "score": "add an agenda to the score area"}
    said = move.get(permit.move, permit.move) + (f" up to {times}" if times > 1 else "")
    if permit.move == "run" and len(permit.servers) == 1 and permit.servers[0] != "mark":
        said += (
            " a remote" if permit.servers == ("remote",) else f" {server_title(permit.servers[0])}"
        )
    if permit.move in ("install", "play") and permit.zones != ("hand",):
        said += " from " + " or ".join(ZONES[zone] for zone in permit.zones)
    return f"{said} {of_discount(discount)}".strip()


def of_preventing(what: str, amount: int) -> str:
    fixed = {"end_due": "the run goes on", "subroutine": "in place of the subroutine"}
    if what == "price_due":
        return f"pay {amount} less" if amount else "at no cost"
    return fixed.get(what, f"prevent {amount}")


def of_discount(discount: int) -> str:
    if discount >= FOR_NOTHING:
        return "for nothing"
    return f"for {abs(discount)} {'less' if discount > 0 else 'more'}" if discount else ""


def of_modifier(rule: script.Modifier, by: int) -> str:
    fixed = {
        "every_subtype": "the ice gains a subtype",
        "skips_discard": "no discard this turn",
        "steals_for_nothing": "no cost to steal",
        "blank": "a card loses its abilities",
    }
    return (
        fixed.get(rule.what) or f"{'−' if by < 0 else '+'}{abs(by)} {rule.what.replace('_', ' ')}"
    )
