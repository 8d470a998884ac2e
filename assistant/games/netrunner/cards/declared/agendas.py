"""Agendas. A few more are in `printed.WHOLE`."""

from assistant.games.netrunner.cards.script import Option
from assistant.games.netrunner.cards.vocabulary.effects import (
    CORE,
    DECK,
    DISCARD,
    FREE,
    HAND,
    MEAT,
    NET,
    add_to_score_area,
    advance,
    all_of,
    back_to_outermost,
    bad_publicity,
    clicks_next_turn,
    damage,
    deny_success,
    discard,
    draw,
    encounter_again,
    forfeit_self,
    gain,
    gain_clicks,
    has,
    if_,
    install,
    install_and_rez,
    lose_clicks,
    may,
    may_choose,
    mill,
    move,
    needs,
    number,
    once,
    option,
    pay,
    place,
    psi,
    purge,
    put_back,
    recover,
    redirect,
    remove,
    repeat,
    reveal,
    rez,
    say,
    search,
    send,
    shuffle_in,
    spend_a_tag,
    spend_clicks,
    tag,
    unless,
    untag,
    until,
    up_to,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_DEREZ,
    A_PASS,
    A_PURGE,
    A_SCORE,
    A_STEAL,
    A_TRASH,
    ACCESSED,
    ACTIONS_END,
    ADVANCED,
    ANY_TURN_ENDS,
    EXPENDED,
    FORFEITED,
    RUN_BEGINS,
    RUNNER_TRASHES,
    SCORED,
    SCORED_OR_STOLEN,
    SHOWN,
    STOLEN,
    SUCCESSFUL_RUN,
    TURN_ENDS,
    YOU_PLAY,
    YOU_TRASH_UNINSTALLED,
    first,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    REZ,
    ability,
    action,
    card,
    discount,
    dividends,
    loads,
    no_counters,
    others,
    own,
    players,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ADVANCEABLE,
    ADVANCEMENT,
    AGENDA,
    ANOTHER_COPY,
    BAD_PUBLICITY,
    CORE_DAMAGE,
    CORP,
    FACEUP,
    GRIP,
    HERE,
    HQ_CARDS,
    IN_ATTACKED_SERVER,
    IS_ICE,
    RUNNER,
    RUNNER_CLICKS,
    RUNNER_CREDITS,
    SELF,
    TAGS,
    THAT,
    YOUR_TURN,
    X,
    at_least,
    both,
    cards,
    either,
    happened,
    hosted,
    how,
    is_a,
    least,
    negative,
    no,
    of,
    plus,
)

SCORED_THIS_TURN = happened(only(A_SCORE, of(THAT, "self")))
NOTHING_TRASHED = no(
    plus(
        happened(only(A_TRASH, how("corp_card"), of(THAT, "discarded"))),
        happened(YOU_TRASH_UNINSTALLED),
        happened(only(YOU_PLAY, of(THAT, "discarded"))),
    )
)
REQUIREMENT = of(SELF, "requirement")


def beta_test(ice: int) -> Option:
    installs = repeat(ice, install_and_rez(IS_ICE, zones=DECK))
    return option(f"Install {ice} ice, trash {3 - ice}", mill(3 - ice), installs)


CARDS = [
    card("accelerated_beta_test", when(SCORED, may_choose(*map(beta_test, range(4))))),
    card(
        "aggressive_trendsetting",
        when(
            first(RUNNER_TRASHES, how("installed"), no(YOUR_TURN)),
            unless(clicks_next_turn(1, CORP), spend_clicks(1)),
        ),
    ),
    card("architect_deployment_test", when(SCORED, may(install_and_rez(zones=DECK)))),
    card(
        "astroscript_pilot_program",
        loads(1, AGENDA),
        ability(remove(AGENDA), advance(1, ADVANCEABLE)),
    ),
    card("azef_protocol", when(SCORED, say("trash another installed card"), damage(MEAT, 2))),
    card("bellona", when(STOLEN, pay(5, RUNNER)), when(SCORED, gain(5))),
    card("blood_in_the_water", own("requirement", GRIP)),
    card("braintrust", dividends(1, 3, per=2), discount(hosted(AGENDA), REZ, IS_ICE)),
    card(
        "breaking_news", when(SCORED, tag(2)), when(only(ANY_TURN_ENDS, SCORED_THIS_TURN), untag(2))
    ),
    card(
        "clone_retirement",
        when(SCORED, may(needs(BAD_PUBLICITY), bad_publicity(-1))),
        when(STOLEN, bad_publicity()),
    ),
    card("cyberdex_sandbox", when(first(A_PURGE), gain(4)), when(SCORED, may(purge))),
    card(
        "director_haas_pet_project",
        when(SCORED, may(install(zones=(HAND, DISCARD), less=FREE, count=3))),
    ),
    card("divested_trust", when(A_STEAL, may(forfeit_self, gain(5), send(THAT, HAND)))),
    card("efficiency_committee", loads(3, AGENDA), action(remove(AGENDA), gain_clicks(2))),
    card(
        "embedded_reporting",
        dividends(2, REQUIREMENT),
        when(TURN_ENDS, may(remove(AGENDA), say("put an operation on top of R&D"), reveal)),
    ),
    card(
        "eminent_domain",
        when(EXPENDED, install_and_rez(less=5)),
        when(SCORED, may(install_and_rez(zones=DECK))),
    ),
    card("false_lead", ability(needs(at_least(RUNNER_CLICKS, 2)), forfeit_self, lose_clicks(2))),
    card(
        "flower_sermon",
        loads(5, AGENDA),
        ability(once(), remove(AGENDA), reveal, draw(2), put_back(1)),
    ),
    card("freedom_of_information", own("requirement", negative(TAGS))),
    card("greenmail", when(SCORED, gain(2)), when(only(FORFEITED, how("corp")), gain(4))),
    card("high_risk_investment", loads(1, AGENDA), action(remove(AGENDA), gain(RUNNER_CREDITS))),
    card(
        "house_of_knives",
        loads(3, AGENDA),
        ability(once("run"), remove(AGENDA), damage(NET, 1), during="run"),
    ),
    card("hybrid_release", when(SCORED, may(install(zones=DISCARD)))),
    card(
        "kingmaking",
        when(
            SCORED,
            number(0, 3, draw(X), question="How many are drawn?"),
            may(add_to_score_area(HAND)),
        ),
    ),
    card(
        "let_them_dream",
        when(
            SCORED,
            may_choose(
                option("From R&D to HQ", search(), reveal),
                option("From Archives to HQ", recover(), reveal),
                option("From HQ to R&D", put_back(1), reveal),
                option("From Archives to R&D", move(1, DISCARD, DECK), reveal),
                option("It stays in HQ or R&D", reveal),
            ),
        ),
        own("worth", negative(of(SELF, "stolen"))),
    ),
    card(
        "license_acquisition", when(SCORED, may(install_and_rez(no(IS_ICE), zones=(HAND, DISCARD))))
    ),
    card(
        "lightning_laboratory",
        loads(1, AGENDA),
        when(
            RUN_BEGINS,
            may(
                remove(AGENDA),
                # Most rezzes in a run are paid for, so one alone doesn't take this choice.
                all_of(rez(both(IS_ICE, IN_ATTACKED_SERVER), less=FREE, count=2)),
                until("turn", when(ANY_TURN_ENDS, say("derez 2 ice"))),
            ),
        ),
    ),
    card(
        "longevity_serum",
        when(
            SCORED,
            up_to(HQ_CARDS, discard(X), question="How many are trashed from HQ?"),
            shuffle_in(3),
        ),
    ),
    card("lotus_haze", loads(3, AGENDA), ability(remove(AGENDA), say("move an upgrade"))),
    card("luminal_transubstantiation", when(SCORED, gain_clicks(3))),
    card(
        "megaprix_qualifier",
        when(
            SCORED,
            if_(
                either(cards(ANOTHER_COPY, area="scored"), cards(ANOTHER_COPY, area="stolen")),
                place(AGENDA),
            ),
        ),
        own("worth", least(1, hosted(AGENDA))),
    ),
    card("melies_city_luxury_line", when(STOLEN, spend_clicks(1)), when(SCORED, gain_clicks(1))),
    card("midnight_3_arcology", when(SCORED, draw(3), until("turn", players("skips_discard", 1)))),
    card("napd_contract", own("requirement", BAD_PUBLICITY), when(STOLEN, pay(4, RUNNER))),
    card(
        "next_big_thing",
        when(SCORED_OR_STOLEN, place(AGENDA)),
        *(
            action(
                remove(AGENDA),
                draw(4),
                up_to(HQ_CARDS, put_back(X), question="How many go back?"),
                works=area,
            )
            for area in ("in_play", "stolen")
        ),
    ),
    card("oaktown_renovation", when(ADVANCED, gain(plus(2, has(ADVANCEMENT, 5))))),
    card(
        "off_the_books",
        dividends(1, REQUIREMENT),
        when(
            TURN_ENDS,
            may_choose(
                option("Install it", remove(AGENDA), reveal, install(zones=DECK, less=FREE)),
                option("Add it to HQ", remove(AGENDA), reveal, search()),
            ),
        ),
    ),
    card("ontological_dependence", own("requirement", negative(CORE_DAMAGE))),
    card(
        "oracle_thinktank",
        when(STOLEN, tag()),
        action(spend_a_tag, send(SELF, DECK), works="stolen"),
    ),
    card("orbital_superiority", when(SCORED, if_(TAGS, damage(MEAT, 4), otherwise=tag()))),
    card("philotic_entanglement", when(SCORED, damage(NET, cards(area="stolen")))),
    card("posted_bounty", when(SCORED, may(forfeit_self, tag(), bad_publicity()))),
    card("priority_requisition", when(SCORED, may(rez(IS_ICE, less=FREE)))),
    card("private_security_force", action(needs(TAGS), damage(MEAT, 1))),
    card("project_atlas", dividends(1, 3), ability(remove(AGENDA), search(), reveal)),
    card(
        "project_ingatan",
        dividends(1, REQUIREMENT),
        when(TURN_ENDS, may(remove(AGENDA), install(zones=DISCARD, less=FREE))),
    ),
    card("project_vitruvius", dividends(1, 3), ability(remove(AGENDA), recover())),
    card(
        "project_yagi_uda",
        dividends(1, 3),
        ability(remove(AGENDA), say("swap a card with one from HQ"), during="run"),
    ),
    card(
        "proprionegation",
        loads(1, AGENDA),
        ability(remove(AGENDA), redirect("archives"), back_to_outermost, during="run"),
    ),
    card("regenesis", when(SCORED, if_(NOTHING_TRASHED, may(add_to_score_area(DISCARD), reveal)))),
    card("regulatory_capture", own("requirement", negative(least(4, BAD_PUBLICITY)))),
    card("remastered_edition", loads(1, AGENDA), ability(remove(AGENDA), advance(1))),
    card(
        "sacrifice_zone_expansion",
        when(first(ADVANCED), gain(3)),
        when(
            only(SUCCESSFUL_RUN, of(SELF, "installed"), no(HERE)),
            may(once(), remove(ADVANCEMENT), damage(MEAT, 1)),
        ),
    ),
    card("salvo_testing", when(A_SCORE, may(damage(CORE, 1)))),
    card("see_how_they_run", when(SCORED, tag(), psi(damage(CORE, 1), match=damage(NET, 1)))),
    card("send_a_message", when(SCORED_OR_STOLEN, may(rez(IS_ICE, less=FREE)))),
    card(
        "sericulture_expansion",
        dividends(1, REQUIREMENT),
        when(TURN_ENDS, may(remove(AGENDA), advance(2))),
    ),
    card(
        "sisyphus_protocol",
        when(
            first(A_PASS, how("rezzed"), is_a("code_gate", "sentry")),
            may_choose(all_of(pay(1), encounter_again), all_of(discard(1), encounter_again)),
        ),
    ),
    card("slash_and_burn_agriculture", when(EXPENDED, advance(2, ADVANCEABLE))),
    card(
        "stegodon_mk_iv",
        others("strength", -2, is_a("icebreaker"), happened(only(A_DEREZ, IS_ICE), "run")),
        when(
            RUN_BEGINS,
            may(
                once(),
                needs(cards(IS_ICE, FACEUP, no(IN_ATTACKED_SERVER))),
                say("derez ice"),
                gain(1),
            ),
        ),
    ),
    card(
        "sting",
        when(SCORED, damage(NET, plus(1, cards(ANOTHER_COPY, area="stolen")))),
        when(STOLEN, damage(NET, plus(1, cards(ANOTHER_COPY, area="scored")))),
    ),
    card(
        "stoke_the_embers",
        when(SCORED, gain(3), advance(1)),
        when(SHOWN, if_(of(SELF, "installed_this_turn"), may(reveal, gain(2), advance(1)))),
    ),
    card(
        "the_basalt_spire",
        when(STOLEN, may(recover())),
        loads(2, AGENDA),
        ability(once(), remove(AGENDA), mill(1), recover()),
    ),
    card("the_future_is_now", when(SCORED, search())),
    card(
        "the_future_perfect",
        when(only(ACCESSED, no(of(SELF, "installed"))), psi(say("it can't be stolen"))),
    ),
    card(
        "transport_monopoly",
        loads(2, AGENDA),
        ability(once(), remove(AGENDA), deny_success, during="run"),
    ),
    card("underway_renovation", when(ADVANCED, mill(plus(1, has(ADVANCEMENT, 4)), RUNNER))),
    card(
        "witch_hunt",
        when(SCORED_OR_STOLEN, bad_publicity()),
        when(only(ACTIONS_END, SCORED_THIS_TURN), untag(TAGS), tag(3)),
    ),
    *no_counters(
        "character_assassination elivagar_bifurcation kimberlite_field sds_drone_deployment "
        "vulnerability_audit"
    ),
]
