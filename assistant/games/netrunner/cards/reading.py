"""Reads a card's regular paragraphs, so that a new set gets its basics with no declarations.

A paragraph is read whole or not at all.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar, cast

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.basics import basics
from assistant.games.netrunner.cards.printed import when_played
from assistant.games.netrunner.cards.script import Effect, Hosted, Moment, Rule
from assistant.games.netrunner.cards.text import PLAYED_TYPES
from assistant.games.netrunner.cards.vocabulary import moments
from assistant.games.netrunner.cards.vocabulary.effects import (
    all_of,
    bad_publicity,
    damage,
    draw,
    end_run,
    gain,
    gain_clicks,
    if_,
    lose,
    lose_clicks,
    may,
    once,
    pay,
    place,
    prevent,
    purge,
    remove,
    say,
    spend_clicks,
    tag,
    take,
    trace,
    trash_self,
    unless,
    untag,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    ANY_NUMBER,
    Rules,
    ability,
    action,
    boosts,
    breaks,
    does,
    others,
    own,
    sub,
    when,
    when_empty,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ADVANCEMENTS,
    CORP,
    CREDITS,
    PROTECTING_THIS,
    RUNNER,
    TAGS,
    YOU,
    how,
    several,
)

Read = TypeVar("Read")
Patterns = Sequence[tuple[str, Callable[..., Read]]]

N, C, CLICKS = r"(\d+)", r"(\d+)\[credit\]", r"((?:\[click\])+)"
COUNTER = r"(virus|power|agenda) counters?"
TARGET = r"\d+ (?:installed )?(?:program|resource|piece of hardware|runner card)"
SUBTYPE = r"(barrier|code gate|sentry|tracer|ap|destroyer|bioroid)"


def _clicks(symbols: str) -> int:
    return symbols.count("[click]")


CLAUSES: Patterns[Effect] = (
    (rf"gain {C}", lambda n: gain(int(n))),
    (rf"the (corp|runner) gains {C}", lambda side, n: gain(int(n), side)),
    (rf"the (corp|runner) loses {C}", lambda side, n: lose(int(n), side)),
    (rf"gain {CLICKS}", lambda k: gain_clicks(_clicks(k))),
    (rf"lose {CLICKS}", lambda k: lose_clicks(_clicks(k), YOU)),
    (rf"the runner loses {CLICKS}(?:, if able)?", lambda k: lose_clicks(_clicks(k))),
    (rf"draw {N} cards?", lambda n: draw(int(n))),
    (rf"the corp draws {N} cards?", lambda n: draw(int(n), CORP)),
    (rf"(?:do|suffer) {N} (net|meat|core) damage", lambda n, kind: damage(kind, int(n))),
    (rf"(?:give the runner|take) {N} tags?", lambda n: tag(int(n))),
    (rf"remove {N} tags?", lambda n: untag(int(n))),
    (rf"take {N} bad publicity", lambda n: bad_publicity(int(n))),
    (rf"remove {N} bad publicity", lambda n: bad_publicity(-int(n))),
    (
        rf"(?:place|load|put) {C}(?: from the bank)? on(?:to)? (?:it|this)",
        lambda n: place(CREDITS, int(n)),
    ),
    (rf"(?:place|load) {N} {COUNTER} on(?:to)? (?:it|this)", lambda n, kind: place(kind, int(n))),
    (rf"take {C} from this(?:, if able)?", lambda n: take(int(n))),
    (r"take all credits from this", take),
    (r"end the run", lambda: end_run),
    (rf"end the run unless the runner pays {C}", lambda n: unless(end_run, pay(int(n), RUNNER))),
    (r"trash this", lambda: trash_self),
    (r"purge virus counters", lambda: purge),
    (rf"(trash {TARGET})", say),
    (rf"prevent {N} (?:net|meat) damage", lambda n: prevent(int(n))),
    (r"look at the top (?:card|\d+ cards) of (?:r&d|your stack)", all_of),
)
COSTS: Patterns[Effect] = (
    (C, lambda n: pay(int(n))),
    (r"\[trash\]", lambda: trash_self),
    (rf"hosted {COUNTER}", remove),
    (rf"{N} hosted {COUNTER}", lambda n, kind: remove(kind, int(n))),
)
MOMENTS: dict[str, Moment] = {
    "when your turn begins": moments.TURN_BEGINS,
    "when you install this": moments.INSTALLED,
    "when you rez this": moments.REZZED,
    "when you rez this during a run against this server": moments.REZZED_IN_A_RUN,
    "when you score this": moments.SCORED,
    "when this is scored or stolen": moments.SCORED_OR_STOLEN,
    "when the runner accesses this": moments.ACCESSED,
    "when the runner encounters this": moments.ENCOUNTERED,
    "whenever you make a successful run": moments.SUCCESSFUL_RUN,
    "whenever you score an agenda": moments.A_SCORE,
    "whenever an agenda is scored or stolen": moments.A_SCORE_OR_STEAL,
}
STANDING: Patterns[Rule | Rules] = (
    (
        rf"(?:interface → )?{C}: break (?:up to )?(\d+|any number of) "
        rf"(?:{SUBTYPE} )?subroutines?\.",
        lambda price, count, kind: breaks(
            int(price), int(count) if count.isdecimal() else ANY_NUMBER, *_subtypes(kind)
        ),
    ),
    (
        rf"{C}: \+{N} strength( for the remainder of this run)?\.",
        lambda price, by, lasts: boosts(int(price), int(by), for_run=bool(lasts)),
    ),
    (
        rf"lose {CLICKS}: break (?:up to )?{N} subroutines? on this\. "
        r"only the runner can use this ability\.",
        lambda k, n: breaks(0, int(n), costs=(spend_clicks(_clicks(k)),), interface=False),
    ),
    (
        r"(?:you can advance this\. it gets|this can be advanced and (?:has|gains)) \+1 strength "
        r"for each (?:hosted advancement counter|advancement token on it)\.",
        lambda: own("strength", ADVANCEMENTS),
    ),
    (
        rf"ice protecting this server gets \+{N} strength\.",
        lambda n: others("strength", int(n), PROTECTING_THIS),
    ),
    (r"you can advance this\.|this can be advanced\.|install only faceup\.", tuple),
    (r"while the runner is accessing this in r&d, they must reveal it\.", tuple),
)
_EMPTIES = re.compile(r" when (?:it is empty|there are no credits left on this), trash it\.$")
_THIS = r"\bthis (?:agenda|asset|ice|upgrade|program|resource|hardware|identity)\b"


@dataclass
class Reading:
    rules: list[Rule] = field(default_factory=list)
    unread: list[tuple[str, ...]] = field(default_factory=list)  # sentences, by paragraph


def read(card: Card) -> Reading:
    """Besides what `printed.standing_rules` gives."""
    paragraphs = [tuple(sentences) for sentences in basics(card).unmodelled]
    if card.type in PLAYED_TYPES:
        # What follows text that we can't read may depend on it.
        rest = _effects(_plain(card, [line for lines in paragraphs for line in lines]))
        leading = when_played(card)
        if not paragraphs or (rest and not basics(card).starts_a_run):
            return Reading([*leading, does(*rest)] if rest else leading)
        return Reading(leading, paragraphs)
    reading = Reading()
    for sentences in paragraphs:
        if (rules := _paragraph(card, _plain(card, sentences))) is not None:
            reading.rules += rules
            continue
        reading.unread.append(sentences)
        # It still has to be broken, and keeps the later ones' numbers right.
        if sentences[0].startswith("[subroutine]"):
            reading.rules.append(sub(say("as printed")))
    return reading


def _plain(card: Card, sentences: Sequence[str]) -> str:
    said = " ".join(sentences).replace(card.title.replace("’", "'"), "this").lower()
    return re.sub(_THIS, "this", said).replace("brain damage", "core damage").strip()


def _subtypes(kind: str | None) -> list[str]:
    return [kind.replace(" ", "_")] if kind else []


def _match(patterns: Patterns[Read], said: str) -> Read | None:
    for pattern, build in patterns:
        if found := re.fullmatch(pattern, said):
            return build(*found.groups())
    return None


def _paragraph(card: Card, said: str) -> list[Rule] | None:
    if (standing := _match(STANDING, said)) is not None:
        return list(several(standing))
    found = [_match(STANDING, f"{one}.") for one in said.removesuffix(".").split(". ")]
    if all(rule and not isinstance(rule, tuple) for rule in found):
        return [rule for rule in found if rule and not isinstance(rule, tuple)]
    if said.startswith("[subroutine]"):
        subroutines = [_effects(one.strip()) for one in said.split("[subroutine]")[1:]]
        return [sub(*effects) for effects in subroutines] if all(subroutines) else None
    if empties := _EMPTIES.search(said):
        named = re.search(COUNTER, said)
        counter = cast(Hosted, named[1]) if named else CREDITS
        rules = _paragraph(card, said[: empties.start()])
        return rules and [*rules, when_empty(trash_self, counter=counter)]
    moment, _, rest = said.partition(", ")
    if moment in MOMENTS and (effects := _effects(rest)):
        return [when(MOMENTS[moment], *effects)]
    return _ability(said)


def _ability(said: str) -> list[Rule] | None:
    price, _, rest = said.removeprefix("once per turn → ").partition(": ")
    parts = [part.strip() for part in price.replace("[click]", "").split(",") if part.strip()]
    costs = [cost for part in parts if (cost := _match(COSTS, part))]
    effects = _effects(rest)
    if not effects or len(costs) < len(parts):
        return None
    if said.startswith("once per turn"):
        costs.insert(0, once())
    if prevents := re.fullmatch(r"prevent \d+ (\w+) damage\.", rest):
        return [when(moments.only(moments.DAMAGE_IS_DUE, how(prevents[1])), may(*costs, *effects))]
    if "[click]" in price:
        return [action(*costs, *effects, clicks=_clicks(price))]
    return [ability(*costs, *effects, during="run" if end_run in effects else "any")]


def _effects(said: str) -> list[Effect]:
    """Empty unless every sentence is regular."""
    if traced := re.fullmatch(r"trace ?\[(\d+)\]\. if successful, ([^.]*\.)", said):
        effects = _effects(traced[2])
        return effects and [trace(int(traced[1]), *effects)]
    found: list[Effect] = []
    for sentence in said.removesuffix(".").split(". "):
        bare = sentence.removeprefix("you may ").removesuffix(" if the runner is tagged")
        clauses = [_match(CLAUSES, clause) for clause in bare.split(" and ")]
        effects = [clause for clause in clauses if clause]
        if len(effects) < len(clauses):
            return []
        if sentence.startswith("you may "):
            effects = [may(*effects)]
        found += [if_(TAGS, *effects)] if sentence.endswith(" is tagged") else effects
    return found
