"""Upgrades."""

from assistant.games.netrunner.cards.script import Permit
from assistant.games.netrunner.cards.vocabulary.effects import (
    CORE,
    DECK,
    HAND,
    MEAT,
    NET,
    advance,
    all_of,
    ask,
    back_to_outermost,
    bad_publicity,
    choose,
    damage,
    deny_success,
    discard,
    draw,
    encounter_it,
    end_run,
    gain,
    if_,
    install,
    install_and_rez,
    lose_clicks,
    may,
    needs,
    number,
    offer,
    once,
    pay,
    pick,
    place,
    psi,
    purge,
    put_back,
    remove,
    reveal,
    rez,
    say,
    search,
    spend_clicks,
    swap_with_hidden,
    tag,
    take,
    trace,
    trash_self,
    unless,
    up_to,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_REZ,
    A_RUN_WOULD_SUCCEED,
    A_SCORE,
    A_SCORE_OR_STEAL,
    A_STEAL,
    A_TRASH,
    ACCESSED,
    ACCESSED_INSTALLED,
    ACTIONS_END,
    AN_APPROACH,
    EXPENDED,
    HOSTED_CREDITS_SPENT,
    MOVED,
    REZZED,
    RUN_BEGINS,
    RUN_ENDS,
    SERVER_APPROACHED,
    SUCCESSFUL_RUN,
    TRASHED,
    TRASHED_BY_RUNNER,
    TURN_BEGINS,
    YOU_INSTALL,
    first,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    REZ,
    TRASH,
    ability,
    action,
    by_hand,
    card,
    costs_less,
    discount,
    others,
    recurring,
    strength_until,
    surcharge,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ADVANCEABLE,
    ADVANCEMENT,
    BAD_PUBLICITY,
    CENTRAL,
    CORP,
    CORP_CREDITS,
    CREDITS,
    FACEUP,
    HERE,
    IN_ATTACKED_SERVER,
    IN_THIS_ROOT,
    IN_THIS_SERVER,
    IS_ICE,
    OTHER,
    POWER,
    PROTECTING_THIS,
    REZZED_ICE,
    RUNNER,
    RUNNER_CLICKS,
    SELF,
    THAT,
    X,
    at,
    at_least,
    at_most,
    both,
    cards,
    either,
    happened,
    hosted,
    how,
    is_a,
    no,
    of,
    plus,
    threat,
    times,
)

SUCCESS_HERE, APPROACHED_HERE = only(SUCCESSFUL_RUN, HERE), only(SERVER_APPROACHED, HERE)
SCORED_HERE, TAKEN_HERE = only(A_SCORE, HERE), only(A_SCORE_OR_STEAL, HERE)
NO_SUCCESS_HERE = when(only(A_RUN_WOULD_SUCCEED, HERE), deny_success)
SPENT_OUTSIDE_THE_POOL = either(BAD_PUBLICITY, happened(HOSTED_CREDITS_SPENT, "run"))
ADVANCED_ICE = both(PROTECTING_THIS, of(THAT, ADVANCEMENT))
REZZED_ICE_HERE = both(PROTECTING_THIS, FACEUP)
REZZED_ICE_ATTACKED = both(REZZED_ICE, IN_ATTACKED_SERVER)
MAY_SWAP_THE_ICE = if_(of(THAT, "exists"), offer("swap the ice", swap_with_hidden))
IS_INSTALLED = of(SELF, "installed")
# The root of Archives is not in Archives.
ACCESSED_UNLESS_DISCARDED = only(ACCESSED, either(IS_INSTALLED, no(at("archives"))))
ANOTHER_TO_ADVANCE = both(OTHER, ADVANCEABLE, IN_THIS_ROOT)
PAID_UNLESS_INSTALLING = if_(
    how("by_runner", "by_a_card"),
    gain(2),
    otherwise=ask("Was it trashed to install another card?", otherwise=gain(2)),
)

CARDS = [
    card("adrian_seis", when(SUCCESS_HERE, psi())),
    card("akitaro_watanabe", discount(2, REZ, PROTECTING_THIS)),
    card(
        "amaze_amusements",
        when(only(RUN_ENDS, HERE), if_(happened(A_STEAL, "run"), tag(2)), works="persistent"),
    ),
    card(
        "amazon_industrial_zone",
        when(only(YOU_INSTALL, PROTECTING_THIS), may(rez(PROTECTING_THIS, less=3))),
    ),
    card(
        "angelique_garza_correa",
        when(EXPENDED, damage(MEAT, 1)),
        when(only(ACCESSED_INSTALLED, of(SELF, "faceup")), may(pay(2), damage(MEAT, 2))),
    ),
    card("anoetic_void", when(APPROACHED_HERE, may(pay(2), discard(2), end_run))),
    card("ash_2x3zb9cy", when(SUCCESS_HERE, trace(4, say("only Ash can be accessed")))),
    card(
        "brasilia_government_grid",
        when(
            only(A_REZ, IS_ICE, of(SELF, "attacked")),
            may(
                needs(at_least(cards(REZZED_ICE), 2)),
                once(),
                say("derez other ice"),
                strength_until("run", 3),
            ),
        ),
    ),
    card("breaker_bay_grid", discount(5, REZ, IN_THIS_ROOT)),
    card("caprice_nisei", when(APPROACHED_HERE, psi(end_run))),
    card(
        "cayambe_grid",
        when(TURN_BEGINS, advance(1, PROTECTING_THIS)),
        when(
            APPROACHED_HERE,
            if_(cards(ADVANCED_ICE), unless(end_run, pay(times(2, cards(ADVANCED_ICE)), RUNNER))),
        ),
    ),
    card(
        "cold_site_server",
        action(place(POWER)),
        when(only(RUN_BEGINS, HERE), spend_clicks(hosted(POWER)), pay(hosted(POWER), RUNNER)),
        when(TURN_BEGINS, remove(POWER, hosted(POWER))),
    ),
    card(
        "corporate_troubleshooter",
        ability(
            needs(cards(REZZED_ICE_HERE)),
            number(
                1,
                CORP_CREDITS,
                pay(X),
                trash_self,
                pick(REZZED_ICE_HERE, strength_until("turn", X)),
            ),
        ),
    ),
    card("crisium_grid", NO_SUCCESS_HERE),
    card(
        "daniela_jorge_inacio",
        when(only(TRASHED_BY_RUNNER, how("accessed")), put_back(2, RUNNER)),
        when(only(A_STEAL, HERE), put_back(2, RUNNER), works="persistent"),
    ),
    card("djupstad_grid", when(SCORED_HERE, damage(CORE, 1))),
    card("experiential_data", others("strength", 1, PROTECTING_THIS)),
    card("expo_grid", when(TURN_BEGINS, if_(cards(IN_THIS_ROOT, FACEUP, is_a("asset")), gain(1)))),
    card("flagship", NO_SUCCESS_HERE),
    card(
        "ganked",
        when(
            ACCESSED_UNLESS_DISCARDED,
            may(
                needs(cards(REZZED_ICE_ATTACKED)),
                trash_self,
                pick(REZZED_ICE_ATTACKED, encounter_it),
            ),
        ),
    ),
    card("hokusai_grid", when(SUCCESS_HERE, damage(NET, 1))),
    card(
        "hype_machine",
        costs_less(times(6, both(happened(A_SCORE_OR_STEAL))), REZ),
        ability(trash_self, advance(1, ADVANCEABLE, IN_THIS_ROOT)),
    ),
    card(
        "increased_drop_rates",
        when(only(ACCESSED, BAD_PUBLICITY), unless(bad_publicity(-1), tag())),
    ),
    card(
        "isaac_liberdade",
        others("strength", 2, ADVANCED_ICE),
        when(MOVED, advance(1, PROTECTING_THIS, no(of(THAT, ADVANCEMENT)), optional=True)),
    ),
    card("la_costa_grid", when(TURN_BEGINS, advance(1, IN_THIS_ROOT))),
    card(
        "letheia_nisei",
        # Not `first`: it is often rezzed after the tracker has counted the approach.
        when(
            only(APPROACHED_HERE, at_most(happened(APPROACHED_HERE, "run"), 1)),
            psi(may(trash_self, back_to_outermost)),
        ),
    ),
    card(
        "mahkota_langit_grid",
        recurring(2, REZ, test=both(IN_THIS_SERVER, is_a("asset", "ice"))),
        surcharge(2, TRASH, IN_THIS_ROOT, is_a("asset"), works="persistent"),
    ),
    card("malapert_data_vault", when(SCORED_HERE, may(search(), reveal))),
    card(
        "manegarm_skunkworks",
        when(APPROACHED_HERE, unless(end_run, spend_clicks(2), pay(5, RUNNER))),
    ),
    card(
        "marcus_batty",
        ability(needs(HERE), trash_self, psi(Permit("fire", CORP, PROTECTING_THIS)), during="run"),
    ),
    card(
        "mavirus",
        when(
            ACCESSED,
            may(purge),
            if_(both(IS_INSTALLED, of(SELF, "faceup")), damage(NET, 1)),
        ),
        ability(trash_self, purge),
    ),
    card("mercia_b4ll4rd", when(ACTIONS_END, may(install(IS_ICE, less=1)))),
    card("midway_station_grid", others("break", 1, is_a("icebreaker"), of(SELF, "attacked"))),
    card(
        "mitra_aman",
        when(only(AN_APPROACH, HERE), may(trash_self, gain(3), MAY_SWAP_THE_ICE)),
        ability(
            needs(HERE, cards(PROTECTING_THIS)), trash_self, gain(3), MAY_SWAP_THE_ICE, during="run"
        ),
    ),
    card(
        "mr_hendrik",
        when(
            ACCESSED_INSTALLED,
            may(
                pay(2),
                unless(damage(CORE, 1), all_of(needs(RUNNER_CLICKS), lose_clicks(RUNNER_CLICKS))),
            ),
        ),
    ),
    card(
        "nanisivik_grid",
        by_hand(
            "It resolves a subroutine of ice in Archives.",
            corp="credits hand advancement",
            runner="clicks credits hand tags core_damage",
        ),
    ),
    card("off_the_grid", when(only(SUCCESSFUL_RUN, at("hq")), trash_self)),
    card(
        "perfect_recall",
        when(REZZED, place(POWER)),
        when(TAKEN_HERE, place(POWER)),
        ability(remove(POWER), reveal, during="run"),
    ),
    card("product_placement", when(ACCESSED_UNLESS_DISCARDED, gain(2))),
    card("red_herrings", when(only(A_STEAL, HERE), pay(5, RUNNER), works="persistent")),
    card(
        "reduced_service",
        when(REZZED, up_to(4, pay(X), place(POWER, X))),
        when(only(RUN_BEGINS, HERE), pay(times(2, hosted(POWER)), RUNNER)),
        when(only(SUCCESSFUL_RUN, CENTRAL), remove(POWER)),
    ),
    card("sansan_city_grid", others("requirement", -1, IN_THIS_ROOT)),
    card(
        "shackleton_grid",
        ability(needs(HERE, SPENT_OUTSIDE_THE_POOL), once(), damage(MEAT, 4), during="run"),
    ),
    card("shell_corporation", action(once(), place(CREDITS, 3)), action(once(), take())),
    card(
        "the_holo_man",
        action(
            once(),
            pay(4),
            advance(plus(2, no(happened(only(YOU_INSTALL, how(HAND))))), IN_THIS_SERVER),
        ),
    ),
    card(
        "the_red_room",
        when(first(A_SCORE_OR_STEAL), place(POWER)),
        ability(needs(no(HERE)), remove(POWER), end_run, during="run"),
    ),
    card("tranquility_home_grid", when(first(YOU_INSTALL, IN_THIS_ROOT), choose(gain(2), draw(1)))),
    card(
        "tucana",
        when(TAKEN_HERE, may(install_and_rez(IS_ICE, zones=DECK, less=3)), works="persistent"),
    ),
    card(
        "vladisibirsk_city_grid",
        ability(
            needs(cards(ANOTHER_TO_ADVANCE)),
            once(),
            remove(ADVANCEMENT, 2),
            advance(2, ANOTHER_TO_ADVANCE),
        ),
    ),
    card(
        "vovo_ozetti", discount(2, REZ, PROTECTING_THIS), discount(2, REZ, IN_THIS_ROOT, threat(4))
    ),
    card(
        "will_o_the_wisp",
        when(SUCCESS_HERE, may(trash_self, say("an icebreaker goes under the stack"))),
    ),
    card(
        "yakov_erikovich_avdakov",
        when(only(A_TRASH, HERE, how("installed"), how("corp_card")), PAID_UNLESS_INSTALLING),
        when(only(TRASHED, how("rezzed")), PAID_UNLESS_INSTALLING),
    ),
    # The players fire the subroutine and trash the ice, as they would any other.
    card("zato_city_grid"),
]
