"""Assets."""

from assistant.games.netrunner.cards.script import Effect, Rule, Value
from assistant.games.netrunner.cards.vocabulary.effects import (
    CORE,
    DECK,
    DISCARD,
    ELSEWHERE,
    FREE,
    HAND,
    MEAT,
    NET,
    advance,
    all_of,
    ask,
    bad_publicity,
    choose,
    claim_forfeit,
    damage,
    derez_self,
    discard,
    draw,
    end_run,
    forfeit_one,
    gain,
    gain_clicks,
    has,
    if_,
    install,
    lose,
    lose_clicks,
    may,
    may_choose,
    move,
    move_advancements,
    needs,
    number,
    once,
    option,
    pay,
    place,
    play,
    prevent,
    psi,
    remove,
    remove_self,
    repeat,
    reveal,
    rez,
    say,
    search,
    send,
    shuffle_in,
    spend_a_tag,
    tag,
    take,
    trash_one,
    trash_self,
    unless,
    untag,
    up_to,
    win,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_REZ,
    A_SCORE,
    A_SCORE_OR_STEAL,
    A_STEAL,
    A_TRASH,
    ACCESSED,
    ACCESSED_INSTALLED,
    ACCESSED_OUTSIDE_ARCHIVES,
    AN_ACCESS,
    AN_ACTION,
    DAMAGE_IS_DUE,
    ITS_PRICE_IS_DUE,
    NEW_REMOTE,
    REZZED,
    RUN_BEGINS,
    RUNNER_TRASHES,
    SHOWN,
    SOME_DAMAGE,
    SUCCESSFUL_RUN,
    TRASHED,
    TRASHED_BY_RUNNER,
    TURN_BEGINS,
    TURN_ENDS,
    UNINSTALLED,
    YOU_ACT,
    YOU_GAIN,
    YOU_PLAY,
    first,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    INSTALL,
    REZ,
    Rules,
    ability,
    action,
    card,
    discount,
    loads,
    no_counters,
    others,
    pays_for,
    players,
    powered,
    trash_when_empty,
    when,
    when_empty,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ADVANCEABLE,
    ADVANCEMENT,
    ADVANCEMENTS,
    AMOUNT,
    BAD_PUBLICITY,
    CORP_CREDITS,
    CREDITS,
    FACEUP,
    FORFEITED_ALREADY,
    GRIP,
    HERE,
    IS_ICE,
    MAYBE_FACEDOWN_IN_ARCHIVES,
    OTHER,
    POWER,
    RUN_EVENT,
    RUNNER,
    RUNNER_TYPES,
    RUNNING,
    SAME_ACTION,
    SAME_TITLE,
    SELF,
    TAGS,
    THAT,
    UNPROTECTED,
    YOUR_TURN,
    YOURS,
    X,
    at,
    at_most,
    both,
    cards,
    equal,
    happened,
    hosted,
    how,
    is_a,
    least,
    minus,
    negative,
    no,
    of,
    plus,
    threat,
    times,
)

SCORES_WHEN_TRASHED = when(only(TRASHED, how("accessed")), send(SELF, "stolen"))

ADVANCED_AND_ACCESSED = only(ACCESSED_INSTALLED, ADVANCEMENTS)
# A card that pays for a rez may waive its other costs too.
REZZED_BY_A_CARD = happened(only(ITS_PRICE_IS_DUE, how(REZ), how("permitted")))
GAINED_FROM_OTHERS = happened(only(YOU_GAIN, no(SAME_TITLE)), each=AMOUNT)
IN_A_ROOT = both(YOURS, ADVANCEABLE, of(THAT, "in_root"))


def if_rezzed_in_time(whose_turn: Value, effect: Effect) -> Rule:
    """For allotted clicks. A rez at the end of one turn is often entered in the next."""
    is_early = whose_turn, no(happened(AN_ACTION)), no(of(SELF, "installed_this_turn"))
    return when(only(REZZED, *is_early), ask("Was it rezzed before the turn began?", effect))


def campaign(credits: int, each_turn: int, *when_it_ends: Effect) -> Rules:
    return loads(credits), when_empty(trash_self, *when_it_ends), when(TURN_BEGINS, take(each_turn))


CARDS = [
    card("adonis_campaign", campaign(12, 3)),
    card(
        "aggressive_secretary",
        when(ADVANCED_AND_ACCESSED, may(pay(2), say("trash a program for each advancement"))),
    ),
    card("b_1001", ability(needs(no(HERE)), spend_a_tag, end_run, during="run")),
    card("balanced_coverage", when(TURN_BEGINS, may(say("the type was right"), reveal, gain(2)))),
    card("behold", when(ACCESSED_OUTSIDE_ARCHIVES, may(pay(4), tag(2)))),
    card(
        "bladderwort",
        when(
            TURN_BEGINS,
            gain(1),
            if_(
                at_most(CORP_CREDITS, 4),
                damage(NET, 1),
                # The Corp picks the order of its turn's first effects.
                otherwise=if_(
                    at_most(minus(CORP_CREDITS, GAINED_FROM_OTHERS), 4),
                    ask("Did it come before the other credits?", damage(NET, 1)),
                ),
            ),
        ),
    ),
    card("byte", when(ACCESSED_OUTSIDE_ARCHIVES, may(pay(4), tag(), damage(NET, 3)))),
    card("calvin_b4l3y", action(once(), draw(2)), when(TRASHED_BY_RUNNER, may(draw(2)))),
    card(
        "cerebral_overwriter", when(ADVANCED_AND_ACCESSED, may(pay(3), damage(CORE, ADVANCEMENTS)))
    ),
    card(
        "charlotte_cacador",
        when(TURN_BEGINS, may(remove(ADVANCEMENT), gain(4), draw(1))),
        ability(remove(ADVANCEMENT), trash_self, gain(3)),
    ),
    card("chekist_scion", when(ACCESSED_INSTALLED, tag(plus(1, ADVANCEMENTS)))),
    card("clearinghouse", when(TURN_BEGINS, may(trash_self, damage(MEAT, ADVANCEMENTS)))),
    card(
        "cohort_guidance_program",
        when(
            TURN_BEGINS,
            may_choose(
                all_of(discard(1), gain(2), draw(1)),
                all_of(
                    needs(MAYBE_FACEDOWN_IN_ARCHIVES), say("turn up a card in Archives"), advance(1)
                ),
            ),
        ),
    ),
    card(
        "contract_killer",
        action(needs(has(ADVANCEMENT, 2)), trash_self, damage(MEAT, 2)),
        action(needs(has(ADVANCEMENT, 2)), trash_self, say("trash a connection")),
    ),
    card(
        "corporate_town",
        when(REZZED, if_(REZZED_BY_A_CARD, may(forfeit_one), otherwise=forfeit_one)),
    ),
    card(
        "cybersand_harvester",
        when(only(A_REZ, IS_ICE), place(CREDITS, 2)),
        pays_for(INSTALL),
        ability(take(), trash_self),
    ),
    # It draws one more and puts one back, which leaves every total as it was.
    card("daily_business_show"),
    card(
        "daily_quest",
        when(only(SUCCESSFUL_RUN, HERE), gain(2, RUNNER)),
        # It can't be rezzed just in time for a turn, so that isn't asked.
        when(
            only(TURN_BEGINS, no(happened(REZZED))),
            if_(no(happened(only(SUCCESSFUL_RUN, HERE), "last_turn")), gain(3)),
        ),
    ),
    card(
        "director_haas",
        players("clicks_a_turn", 1),
        if_rezzed_in_time(YOUR_TURN, gain_clicks(1)),
        SCORES_WHEN_TRASHED,
    ),
    card(
        "dr_vientiane_keeling",
        when(REZZED, place(POWER)),
        when(TURN_BEGINS, place(POWER)),
        players("hand_size", negative(hosted(POWER)), RUNNER),
    ),
    card("drago_ivanov", ability(needs(YOUR_TURN), remove(ADVANCEMENT, 2), tag())),
    card(
        "early_premiere",
        when(TURN_BEGINS, may(needs(cards(IN_A_ROOT)), pay(1), advance(1, IN_A_ROOT))),
    ),
    card("elizas_toybox", action(rez(less=FREE), clicks=3)),
    card("esca", when(ACCESSED, lose(1, RUNNER), if_(TAGS, damage(NET, 1)))),
    card("eve_campaign", campaign(16, 2)),
    card(
        "executive_boot_camp",
        when(TURN_BEGINS, may(rez(less=1))),
        ability(pay(1), trash_self, search(), reveal),
    ),
    card("federal_fundraising", when(TURN_BEGINS, if_(UNPROTECTED, may(draw(1))))),
    card("franchise_city", when(only(AN_ACCESS, is_a("agenda")), send(SELF, "scored"))),
    card(
        "front_company", when(first(RUN_BEGINS, at("archives")), if_(UNPROTECTED, damage(NET, 2)))
    ),
    card("gaslight", when(TURN_BEGINS, may(trash_self, search(), reveal))),
    card("ghost_branch", when(ADVANCED_AND_ACCESSED, may(tag(ADVANCEMENTS)))),
    card("grndl_refinery", action(trash_self, gain(times(4, ADVANCEMENTS)))),
    card(
        "hearts_and_minds",
        when(
            TURN_BEGINS,
            move_advancements(1, optional=True),
            if_(UNPROTECTED, advance(1, ADVANCEABLE, optional=True)),
        ),
    ),
    card(
        "hostile_architecture",
        when(first(RUNNER_TRASHES, how("installed")), damage(MEAT, 2)),
        when(
            only(TRASHED_BY_RUNNER, at_most(happened(only(RUNNER_TRASHES, how("installed"))), 1)),
            damage(MEAT, 2),
        ),
    ),
    card(
        "humanoid_resources",
        action(trash_self, gain(4), draw(3), install(count=2), may(play()), clicks=3),
    ),
    card(
        "idiosyncresis",
        when(
            TURN_BEGINS,
            may(trash_self, gain(times(3, ADVANCEMENTS)), lose(times(2, ADVANCEMENTS), RUNNER)),
        ),
    ),
    card("jackson_howard", action(draw(2)), ability(remove_self, shuffle_in(3))),
    card(
        "janaina_jk_dumont_kindelan",
        when(TURN_BEGINS, place(CREDITS, 3)),
        action(take(), send(SELF, HAND), may(install())),
    ),
    card("launch_campaign", campaign(6, 2)),
    card(
        "luana_campos",
        when(
            TURN_BEGINS,
            may(needs(BAD_PUBLICITY), bad_publicity(-1), place(POWER), gain(3), draw(1)),
        ),
        when(UNINSTALLED, bad_publicity(hosted(POWER))),
    ),
    card("magistrate_revontulet", when(A_STEAL, pay(3, RUNNER)), when(A_SCORE, lose(3, RUNNER))),
    card(
        "marilyn_campaign",
        campaign(8, 2),
        when(only(TRASHED, how("rezzed")), may(send(SELF, DECK))),
    ),
    card("mental_health_clinic", when(TURN_BEGINS, gain(1))),
    card(
        "moon_pool",
        ability(
            remove_self,
            up_to(2, discard(X), question="How many are trashed from HQ?"),
            up_to(
                2,
                move(X, DISCARD, DECK),
                reveal,
                repeat(X, advance(1, optional=True)),
                question="How many go from Archives to R&D?",
            ),
        ),
    ),
    card("nanoetching_matrix", action(once(), gain(2)), when(TRASHED_BY_RUNNER, may(gain(2)))),
    card("news_team", when(ACCESSED, unless(tag(2), send(SELF, "stolen")))),
    card("nico_campaign", campaign(9, 3, draw(1))),
    card(
        "nightmare_archive",
        when(ACCESSED, unless(all_of(damage(CORE, 1), remove_self), send(SELF, "stolen"))),
    ),
    card(
        "nihilo_agent",
        powered(3),
        when(TURN_BEGINS, untag(), bad_publicity(-1)),
        when(TURN_ENDS, tag(), bad_publicity(), remove(POWER)),
    ),
    card("otto_campaign", campaign(6, 2, gain_clicks(2))),
    card(
        "phat_gioan_baotixita",
        when(TURN_ENDS, place(POWER)),
        when(
            first(A_SCORE_OR_STEAL),
            number(
                0,
                least(2, hosted(POWER)),
                remove(POWER, X),
                damage(NET, plus(1, X)),
                question="How many counters?",
            ),
        ),
    ),
    card(
        "plutus",
        when(
            REZZED,
            if_(
                FORFEITED_ALREADY,
                claim_forfeit,
                otherwise=choose(
                    all_of(discard(3), reveal),
                    option("Forfeit an agenda", needs(cards(area="scored")), forfeit_one),
                    option("Its costs were ignored", needs(REZZED_BY_A_CARD)),
                ),
            ),
        ),
        when(TURN_BEGINS, may(play(is_a("transaction"), send(THAT, ELSEWHERE), zones=DISCARD))),
    ),
    card(
        "prana_condenser",
        when(
            only(DAMAGE_IS_DUE, how(NET), no(is_a(*RUNNER_TYPES))),
            may(prevent(1), place(POWER), gain(3)),
        ),
        action(trash_self, damage(NET, hosted(POWER)), clicks=2),
    ),
    card("private_contracts", loads(14), trash_when_empty, action(take(2))),
    card(
        "project_junebug",
        when(ADVANCED_AND_ACCESSED, may(pay(1), damage(NET, times(2, ADVANCEMENTS)))),
    ),
    card(
        "psychic_field",
        when(ACCESSED_INSTALLED, psi(damage(NET, GRIP))),
        when(only(SHOWN, of(SELF, "installed"), no(RUNNING)), psi(damage(NET, GRIP))),
    ),
    card(
        "public_access_plaza",
        when(TURN_BEGINS, gain(1)),
        when(only(TRASHED_BY_RUNNER, threat(2)), tag()),
    ),
    card("public_health_portal", when(TURN_BEGINS, reveal, gain(2))),
    card("rashida_jaheem", when(TURN_BEGINS, may(trash_self, gain(3), draw(3)))),
    card("reaper_function", when(TURN_BEGINS, may(trash_self, damage(NET, 2)))),
    card("reversed_accounts", action(trash_self, lose(times(4, ADVANCEMENTS), RUNNER))),
    card(
        "rex_campaign",
        loads(3, POWER),
        when(TURN_BEGINS, remove(POWER)),
        when_empty(
            trash_self,
            choose(all_of(needs(BAD_PUBLICITY), bad_publicity(-1)), gain(5)),
            counter=POWER,
        ),
    ),
    card("ronin", action(needs(has(ADVANCEMENT, 4)), trash_self, damage(NET, 3))),
    card("security_subcontract", action(trash_one("a rezzed ice", IS_ICE, FACEUP), gain(4))),
    card(
        "shannon_claire",
        action(draw(1)),
        ability(trash_self, say("find an agenda in R&D"), reveal),
        ability(trash_self, say("find an agenda in Archives"), reveal, move(1, DISCARD, DECK)),
    ),
    card(
        "shattered_remains",
        when(ADVANCED_AND_ACCESSED, may(pay(1), say("trash hardware for each advancement"))),
    ),
    card(
        "shi_kyu",
        when(
            only(ACCESSED, no(at("rd"))),
            number(
                0,
                CORP_CREDITS,
                pay(X),
                if_(X, unless(damage(NET, X), send(SELF, "stolen"))),
                question="How many credits?",
            ),
        ),
    ),
    card("snare", when(ACCESSED_OUTSIDE_ARCHIVES, may(pay(4), tag(), damage(NET, 3)))),
    card("spin_doctor", when(REZZED, draw(2)), ability(remove_self, shuffle_in(2))),
    card(
        "storgotic_resonator",
        when(
            SOME_DAMAGE,
            may(once(), say("a card of the Runner's faction was trashed"), place(POWER)),
        ),
        when(
            only(A_TRASH, no(how("corp_card")), no(how("by_runner"))),
            may(once(), say("it was of the Runner's faction"), place(POWER)),
        ),
        action(remove(POWER), damage(NET, 1)),
    ),
    card(
        "sundew",
        when(first(AN_ACTION, no(YOUR_TURN)), if_(no(HERE), gain(2))),
        when(
            first(RUN_BEGINS, HERE),
            if_(
                both(
                    RUN_EVENT,
                    equal(happened(AN_ACTION), 1),
                    happened(only(YOU_GAIN, of(THAT, "self"))),
                ),
                lose(2),
            ),
        ),
    ),
    card(
        "superdeep_borehole",
        loads(6, POWER),
        when_empty(win, counter=POWER),
        when(TURN_BEGINS, if_(hosted(POWER), bad_publicity(), remove(POWER))),
    ),
    card(
        "svyatogor_excavator",
        when(TURN_BEGINS, may(trash_one("another installed card", OTHER), gain(3))),
    ),
    card(
        "synchrocyclotron",
        discount(
            1,
            "clicks",
            is_a("double"),
            is_a("operation"),
            no(happened(only(YOU_PLAY, is_a("double")))),
        ),
    ),
    card("team_sponsorship", when(A_SCORE, may(install(zones=(HAND, DISCARD), less=FREE)))),
    card("tech_startup", when(TURN_BEGINS, may(trash_self, reveal, install(zones=DECK)))),
    card("the_board", others("worth", -1, of(THAT, "stolen")), SCORES_WHEN_TRASHED),
    card("the_powers_that_be", when(A_SCORE, may(install(zones=(HAND, DISCARD), less=FREE)))),
    card("tiered_subscription", when(first(RUN_BEGINS), gain(1))),
    card("turtlebacks", when(NEW_REMOTE, gain(1))),
    card("ubiquitous_vig", when(TURN_BEGINS, gain(ADVANCEMENTS))),
    card("urtica_cipher", when(ACCESSED_INSTALLED, damage(NET, plus(2, ADVANCEMENTS)))),
    card(
        "vaporframe_fabricator",
        action(once(), install(less=FREE)),
        when(TRASHED_BY_RUNNER, may(install(less=FREE))),
    ),
    card("vera_ivanovna_shuyskaya", when(A_SCORE_OR_STEAL, may(discard(1, RUNNER), reveal))),
    card(
        "victoria_jenkins",
        players("clicks_a_turn", -1, RUNNER),
        if_rezzed_in_time(no(YOUR_TURN), lose_clicks(1)),
        SCORES_WHEN_TRASHED,
    ),
    card("wage_workers", when(only(YOU_ACT, equal(SAME_ACTION, 3)), gain_clicks(1))),
    card(
        "wall_to_wall",
        when(
            TURN_BEGINS,
            may_choose(
                draw(1),
                gain(1),
                all_of(needs(cards(IS_ICE)), advance(1, IS_ICE)),
                send(SELF, HAND),
                picks=plus(1, times(2, no(cards(OTHER, FACEUP, is_a("asset"))))),
            ),
        ),
    ),
    card(
        "warm_reception",
        when(
            TURN_BEGINS,
            may(install()),
            if_(UNPROTECTED, may(derez_self, say("derez another card"))),
        ),
    ),
    card(
        "working_prototype",
        when(A_REZ, place(POWER)),
        action(remove(POWER), gain(3)),
        action(remove(POWER, 5), gain(6), say("a resource goes on top of the stack")),
    ),
    card("worlds_plaza", action(install(no(IS_ICE), rez(less=2)))),
    card(
        "zaibatsu_loyalty",
        ability(pay(1), say("prevent an expose")),
        ability(trash_self, say("prevent an expose")),
    ),
    *no_counters("trieste_model_bioroids"),
]
