"""What cards do at a table with printed effects: the basics, and a few irregular cards.

These tables freeze no scripts, so a change here would change stored games.
"""

import re

from assistant.cards.catalog import Card
from assistant.games.netrunner.cards.basics import basics
from assistant.games.netrunner.cards.doubts import doubting
from assistant.games.netrunner.cards.script import Change, Effect, Rule, Script
from assistant.games.netrunner.cards.text import subtypes, text
from assistant.games.netrunner.cards.vocabulary.effects import (
    bad_publicity,
    draw,
    gain,
    if_,
    place,
    remove,
    run,
    search,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_SCORE,
    ANY_TURN_BEGINS,
    SCORED,
    SETUP,
    STOLEN,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    card,
    dividends,
    does,
    own,
    players,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    AGENDA,
    ANOTHER_COPY,
    CORP,
    RUNNER,
    SELF,
    TAGS,
    THAT,
    YOUR_TURN,
    at,
    both,
    cards,
    either,
    hosted,
    least,
    negative,
    no,
    of,
    times,
)

ONE_MORE_WITH_A_COUNTER = own("worth", least(hosted(AGENDA), 1))
LESS_WHEN_STOLEN = own("worth", negative(of(SELF, "stolen")))
AS_IDENTITY = no(of(SELF, "installed"))
NOT_FRESH = no(either(of(THAT, "installed_this_turn"), of(THAT, "advanced_this_turn")))

# These put no counter in doubt.
WHOLE = [
    card("director_haas", players("clicks_a_turn", 1)),
    card("mandatory_upgrades", players("clicks_a_turn", 1)),
    card("rachel_beckman", players("clicks_a_turn", 1)),
    card("akshara_sareen", players("clicks_a_turn", 1), players("clicks_a_turn", 1, CORP)),
    card("victoria_jenkins", players("clicks_a_turn", -1, RUNNER)),
    card("global_food_initiative", LESS_WHEN_STOLEN),
    card("evidence_collection_4", LESS_WHEN_STOLEN),
    card("merger", own("worth", of(SELF, "stolen"))),
    card("project_beale", dividends(1, 3, per=2), own("worth", hosted(AGENDA))),
    card(
        "megaprix_qualifier",
        when(
            SCORED,
            if_(
                cards(ANOTHER_COPY, area="scored"),
                place(AGENDA),
                otherwise=if_(cards(ANOTHER_COPY, area="stolen"), place(AGENDA)),
            ),
        ),
        ONE_MORE_WITH_A_COUNTER,
    ),
    card("market_research", when(SCORED, if_(TAGS, place(AGENDA))), ONE_MORE_WITH_A_COUNTER),
    card(
        "project_vacheron",
        when(only(STOLEN, no(at("archives"))), place(AGENDA, 4)),
        when(only(ANY_TURN_BEGINS, no(YOUR_TURN)), remove(AGENDA), works="stolen"),
        own("worth", times(both(of(SELF, "stolen"), hosted(AGENDA)), negative(of(SELF, "points")))),
    ),
    card(
        "harmony_medtech_biomedical_pioneer",
        *(players("target", negative(AS_IDENTITY), side) for side in (CORP, RUNNER)),
    ),
    card(
        "issuaq_adaptics_sustaining_diversity",
        when(only(A_SCORE, NOT_FRESH, AS_IDENTITY), Change(CORP, "target", -1)),
    ),
    card("andromeda_dispossessed_ristie", when(SETUP, search(4))),
    card("grndl_power_unleashed", when(SETUP, gain(5), bad_publicity())),
    card("valencia_estevez_the_angel_of_cayambe", when(SETUP, bad_publicity())),
]
PARTLY = [
    card("basilar_synthgland_2kvj", players("clicks_a_turn", 1)),
    card("let_them_dream", LESS_WHEN_STOLEN),
    card("domestic_sleepers", ONE_MORE_WITH_A_COUNTER),
    card("cyber_bureau_keeping_the_peace", when(SETUP, search(5))),
]
IRREGULAR = {declared.id: declared.rules for declared in (*WHOLE, *PARTLY)}
SET_THE_TARGET = ("harmony_medtech_biomedical_pioneer", "issuaq_adaptics_sustaining_diversity")
SCORING_IS_MODELLED = {
    *SET_THE_TARGET,
    *(
        name
        for name, rules in IRREGULAR.items()
        for rule in rules
        if getattr(rule, "what", "") == "worth"
    ),
}
_WHOLE_IDS = {declared.id for declared in WHOLE}
_SERVERS = {"HQ": "hq", "R&D": "rd", "Archives": "archives"}


def printed_script(card: Card) -> Script:
    left = () if card.id in _WHOLE_IDS else tuple(map(tuple, basics(card).unmodelled))
    rules = (*standing_rules(card), *when_played(card), *IRREGULAR.get(card.id, ()))
    return doubting(card, rules, left, "This table applies only printed effects.")


def standing_rules(card: Card) -> list[Rule]:
    read = basics(card)
    rules = [players(what, by) for what, by in (("memory", read.memory), ("link", read.link)) if by]
    return rules + [
        players("hand_size", read.hand_size[side], side)
        for side in (CORP, RUNNER)
        if read.hand_size[side]
    ]


def when_played(card: Card) -> list[Rule]:
    read = basics(card)
    effects: list[Effect] = [gain(read.credits)] if read.credits else []
    if read.cards:
        effects.append(draw(read.cards))
    if card.side == RUNNER and (read.starts_a_run or "run" in subtypes(card)):
        named = re.search(r"\b(?:[Rr]un|run on) (HQ|R&D|Archives)\.", text(card))
        effects.append(run(on=_SERVERS[named[1]] if named else ()))
    return [does(*effects)] if effects else []
