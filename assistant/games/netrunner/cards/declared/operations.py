"""Operations."""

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
    about_it,
    advance,
    all_of,
    ask,
    bad_publicity,
    choose,
    choose_server,
    clicks_next_turn,
    damage,
    discard,
    drain,
    draw,
    each,
    end_run,
    fire_another,
    gain,
    gain_clicks,
    if_,
    install,
    install_and_rez,
    lose,
    may,
    may_choose,
    mill,
    move,
    move_advancements,
    needs,
    number,
    option,
    pay,
    pick,
    place,
    play,
    psi,
    put_back,
    recover,
    remove,
    remove_self,
    repeat,
    reveal,
    rez,
    say,
    search,
    send,
    spend_a_tag,
    tag,
    trace,
    trash_one,
    turn_archives_facedown,
    unless,
    untag,
    until,
    up_to,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_FULL_BREAK,
    A_SCORE,
    A_STEAL,
    RUN_BEGINS,
    SUCCESSFUL_RUN,
    YOU_ACT,
    YOU_PLAY,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    ability,
    action,
    card,
    does,
    no_counters,
    on_success,
    others,
    strength_until,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ADVANCEABLE,
    ADVANCEMENT,
    AMOUNT,
    ANOTHER_COPY,
    CORP_TYPES,
    FACEDOWN_IN_ARCHIVES,
    FACEUP,
    GRIP,
    HEAP_CARDS,
    HQ_CARDS,
    ICED_REMOTES,
    IN_ATTACKED_SERVER,
    IS_ICE,
    IS_TARGET,
    ITS_COST,
    OTHER,
    REMOTES,
    REZZED_ICE,
    RUNNER,
    RUNNER_CREDITS,
    SAME_TITLE,
    SELF,
    TAGS,
    THAT,
    VIRUS,
    YOUR_TURN,
    YOURS,
    X,
    at,
    at_least,
    at_most,
    both,
    cards,
    either,
    happened,
    how,
    is_a,
    least,
    minus,
    no,
    of,
    plus,
    threat,
    times,
    total,
)

STOLEN_LAST_TURN = happened(A_STEAL, "last_turn", each=of(THAT, "points"))
NOT_TERMINAL = no(is_a("terminal"))
UNNAMED_IN_ARCHIVES = minus(HEAP_CARDS, cards(OTHER, area="archives"))
COPY_IN_ARCHIVES = cards(ANOTHER_COPY, area="archives")

RECOVER_IF_ANY = if_(HEAP_CARDS, recover())
ADVANCE_TWO = pick(
    ADVANCEABLE,
    place(ADVANCEMENT, 1, THAT),
    about_it(advance(1, ADVANCEABLE, no(IS_TARGET), optional=True)),
)
CLEAN_A_CARD = needs(total(VIRUS)), pick(of(THAT, VIRUS), remove(VIRUS, of(THAT, VIRUS), THAT))
CASH_IN = gain(ITS_COST), send(THAT, "derezzed")
BUY_A_CLICK = pay(3), gain_clicks(1)
# A card that is simply played is counted out of HQ, which a yes has to put right.
WAS_IT_IN_ARCHIVES = ask(
    "Was it played from Archives?",
    gain_clicks(1),
    if_(
        COPY_IN_ARCHIVES,
        pick(ANOTHER_COPY, send(THAT, ELSEWHERE), area="archives"),
        move(1, ELSEWHERE, HAND),
        otherwise=recover(),
    ),
    remove_self,
)


def lies_in_archives(kind: str) -> Value:
    """1 or 0. The operation that asks isn't there yet."""
    return both(cards(OTHER, is_a(kind), area="archives"))


def lockdown(*rules: Rule) -> Effect:
    return until("next_turn", *rules)


CARDS = [
    card(
        "active_policing",
        does(
            may(install()),
            clicks_next_turn(-1, RUNNER),
            if_(threat(3), may(pay(2), clicks_next_turn(-1, RUNNER))),
        ),
    ),
    card("aggressive_negotiation", does(search())),
    card("archived_memories", does(RECOVER_IF_ANY)),
    card(
        "argus_crackdown",
        does(lockdown(on_success(if_(cards(IS_ICE, IN_ATTACKED_SERVER), damage(MEAT, 2))))),
    ),
    card(
        "armed_asset_protection",
        does(
            if_(
                minus(UNNAMED_IN_ARCHIVES, FACEDOWN_IN_ARCHIVES),
                number(3, 10, gain(X), question="How much does it give?"),
                otherwise=gain(
                    plus(
                        3, *map(lies_in_archives, CORP_TYPES), times(2, lies_in_archives("agenda"))
                    )
                ),
            )
        ),
    ),
    card(
        "back_channels",
        does(
            pick(
                both(of(THAT, "in_root"), of(THAT, "remote")),
                gain(times(3, of(THAT, ADVANCEMENT))),
                send(THAT, DISCARD),
            )
        ),
    ),
    card("backroom_machinations", does(untag(), send(SELF, "scored"))),
    card("big_deal", does(advance(4), remove_self)),
    card(
        "bigger_picture",
        does(
            choose(
                tag(),
                option(
                    "Remove tags, and take 5 credits for each",
                    number(
                        0,
                        TAGS,
                        untag(X),
                        drain(times(5, X), RUNNER, gain(X)),
                        question="How many tags?",
                    ),
                ),
            )
        ),
    ),
    card(
        "bring_them_home",
        does(reveal, put_back(2, RUNNER), if_(threat(3), may(pay(2), put_back(1, RUNNER)))),
    ),
    card(
        "business_as_usual",
        does(
            choose(
                option("Advance up to 2 cards", ADVANCE_TWO, if_(threat(3), may(*CLEAN_A_CARD))),
                option(
                    "Remove a card's virus counters",
                    *CLEAN_A_CARD,
                    if_(threat(3), may(ADVANCE_TWO)),
                ),
            )
        ),
    ),
    card(
        "caveat_emptor",
        does(
            choose(
                all_of(gain(6), clicks_next_turn(-1, RUNNER)),
                all_of(gain(10), clicks_next_turn(1, RUNNER)),
            )
        ),
    ),
    card(
        "celebrity_gift",
        does(
            number(
                0,
                least(5, HQ_CARDS),
                gain(times(2, X)),
                if_(X, reveal),
                question="How many are revealed?",
            )
        ),
    ),
    card("closed_accounts", does(lose(RUNNER_CREDITS, RUNNER))),
    card(
        "complete_image",
        does(
            number(1, plus(1, GRIP), repeat(X, damage(NET, 1)), question="How much damage in all?")
        ),
    ),
    card("corporate_hospitality", does(gain(6), draw(2), RECOVER_IF_ANY)),
    card("corporate_shuffle", does(put_back(HQ_CARDS), draw(5))),
    card("cultivate", does(mill(1), search())),
    card("digital_rights_management", does(search(), reveal, may(install(no(IS_ICE))))),
    card("diversified_portfolio", does(gain(REMOTES))),
    card("end_of_the_line", does(untag(), damage(MEAT, 4))),
    card("extract", does(gain(6), may(trash_one("an installed card"), gain(3)))),
    card("fast_track", does(search(), reveal)),
    card("flood_the_market", does(advance(ICED_REMOTES, ADVANCEABLE))),
    card("focus_group", does(reveal, up_to(GRIP, pay(X), advance(X)))),
    card("fully_operational", does(repeat(plus(1, ICED_REMOTES), choose(gain(2), draw(2))))),
    card(
        "game_over",
        does(
            up_to(
                cards(no(YOURS)),
                pay(times(3, X), RUNNER),
                question="How many does the Runner save?",
                chooser=RUNNER,
            ),
            bad_publicity(),
        ),
    ),
    card(
        "greasing_the_palm",
        does(gain(5), may(install(1, may(spend_a_tag, place(ADVANCEMENT, 1, THAT))))),
    ),
    card("hansei_review", does(gain(10), discard(1))),
    card(
        "hyoubu_precog_manifold",
        does(choose_server(), lockdown(when(only(SUCCESSFUL_RUN, at("chosen")), psi(end_run)))),
    ),
    card("hypoxia", does(damage(CORE, 1), clicks_next_turn(-1, RUNNER), remove_self)),
    card("interns", does(install(zones=(HAND, DISCARD), less=FREE))),
    card(
        "ip_enforcement",
        does(
            pick(
                is_a("agenda"),
                untag(of(THAT, "points")),
                if_(no(AMOUNT), pay(of(THAT, "points"))),
                send(THAT, ELSEWHERE),
                install(no(IS_ICE), if_(TAGS, place(ADVANCEMENT, 1, THAT)), zones=ELSEWHERE),
                area="stolen",
            )
        ),
    ),
    card(
        "kakurenbo",
        does(
            number(0, HQ_CARDS, discard(X), question="How many are trashed?"),
            turn_archives_facedown,
            may(install(no(IS_ICE), place(ADVANCEMENT, 2, THAT), zones=DISCARD)),
            remove_self,
        ),
    ),
    card(
        "key_performance_indicators",
        does(
            choose(
                option("Draw 1, and shuffle 1 in", draw(1), put_back(1)),
                option("Install ice for nothing", install(IS_ICE, less=FREE)),
                all_of(needs(cards(ADVANCEABLE)), advance(1, ADVANCEABLE)),
                gain(2),
                picks=2,
            )
        ),
    ),
    card("measured_response", does(unless(damage(MEAT, 4), pay(8, RUNNER)))),
    card(
        "mindscaping",
        does(
            choose(
                option("+4 credits, draw 2 and put 1 back", gain(4), draw(2), put_back(1)),
                all_of(needs(TAGS), damage(NET, least(3, TAGS))),
            )
        ),
    ),
    card("mitosis", does(install(1, place(ADVANCEMENT, 2, THAT), count=2))),
    card("mushin_no_shin", does(install(no(IS_ICE), place(ADVANCEMENT, 3, THAT)))),
    card(
        "mutually_assured_destruction",
        does(number(0, cards(YOURS, FACEUP), tag(X), question="How many are trashed?")),
    ),
    card("myoshu", does(send(SELF, "scored"))),
    card(
        "napd_cordon",
        does(lockdown(when(A_STEAL, pay(plus(4, times(2, of(THAT, ADVANCEMENT))), RUNNER)))),
    ),
    card("neurospike", does(damage(NET, happened(A_SCORE, each=of(THAT, "points"))))),
    card("next_activation_command", does(lockdown(others("strength", 2, IS_ICE)))),
    card("nonequivalent_exchange", does(gain(5), may(gain(2), gain(2, RUNNER)))),
    card("oppo_research", does(tag(2), if_(threat(3), may(pay(5), tag(2))))),
    card(
        "oversight_ai",
        does(
            rez(
                IS_ICE,
                until("game", when(only(A_FULL_BREAK, IS_TARGET), send(THAT, DISCARD))),
                less=FREE,
            )
        ),
    ),
    card("patch", does(pick(REZZED_ICE, strength_until("game", 2)))),
    card(
        "peer_review", does(if_(at_least(HQ_CARDS, 2), reveal), gain(7), may(install(no(IS_ICE))))
    ),
    card(
        "petty_cash",
        does(
            gain(5),
            if_(no(how(HAND)), gain_clicks(1)),
            if_(how(DISCARD), remove_self),
            if_(both(how(HAND), either(COPY_IN_ARCHIVES, UNNAMED_IN_ARCHIVES)), WAS_IT_IN_ARCHIVES),
        ),
        action(needs(no(happened(YOU_ACT))), play(SAME_TITLE, zones=DISCARD), works="discard"),
    ),
    card("pivot", does(search(), reveal, if_(threat(3), may_choose(play(), install())))),
    card(
        "power_shutdown",
        does(
            number(0, 40, mill(X), question="How many are trashed?"),
            say("the Runner trashes a program or hardware"),
        ),
    ),
    card(
        "predictive_planogram",
        does(choose(gain(3), draw(3), all_of(needs(TAGS), gain(3), draw(3)))),
    ),
    card(
        "psychographics",
        does(
            if_(
                AMOUNT,
                advance(AMOUNT, ADVANCEABLE),
                otherwise=number(0, TAGS, pay(X), if_(X, advance(X, ADVANCEABLE))),
            )
        ),
    ),
    card("public_trail", does(unless(tag(), pay(8, RUNNER)))),
    card("punitive_counterstrike", does(trace(5, damage(MEAT, STOLEN_LAST_TURN)))),
    card(
        "realloc",
        does(
            if_(
                at_most(cards(REZZED_ICE), 2),
                each(REZZED_ICE, *CASH_IN),
                otherwise=repeat(2, pick(REZZED_ICE, *CASH_IN)),
            )
        ),
    ),
    card(
        "reanimation_protocol",
        does(
            install_and_rez(
                IS_ICE, if_(no(is_a("liability")), bad_publicity()), zones=DISCARD, less=10
            )
        ),
    ),
    card("red_level_clearance", does(choose(draw(2), gain(2), install(), gain_clicks(1), picks=2))),
    card("retirement_plan", does(install(zones=DISCARD))),
    card(
        "scapegoat",
        does(
            choose(bad_publicity(-2), say("an installed card goes into the stack"), chooser=RUNNER)
        ),
    ),
    card("scapenet", does(trace(7, say("remove a chip or a virtual card")))),
    card("seamless_launch", does(advance(2, no(of(THAT, "installed_this_turn"))))),
    card("secure_and_protect", does(reveal, install(IS_ICE, zones=DECK, less=3))),
    card("shipment_from_kaguya", does(ADVANCE_TWO)),
    card("shipment_from_mirrormorph", does(install(count=3))),
    card("shipment_from_vladisibirsk", does(repeat(4, advance(1, ADVANCEABLE)))),
    card(
        "simulation_reset",
        does(
            number(
                0,
                least(5, HQ_CARDS),
                discard(X),
                move(X, DISCARD, DECK),
                draw(X),
                question="How many are trashed?",
            ),
            remove_self,
        ),
    ),
    card("sprint", does(draw(3), put_back(2))),
    card(
        "subliminal_messaging",
        does(gain(1), if_(at_most(happened(only(YOU_PLAY, SAME_TITLE)), 1), gain_clicks(1))),
        ability(
            needs(YOUR_TURN, no(happened(YOU_ACT)), no(happened(RUN_BEGINS, "last_turn"))),
            send(SELF, HAND),
            reveal,
            works="discard",
        ),
    ),
    card(
        "sudden_commandment",
        does(
            draw(2),
            if_(
                both(threat(3), at_most(happened(only(YOU_PLAY, is_a("mandate"))), 1)),
                # The click is bought last, perhaps with what the other operation brings in.
                may_choose(
                    option("Play an operation", play(NOT_TERMINAL, may(*BUY_A_CLICK))),
                    option("Play nothing, and pay 3 for a click", *BUY_A_CLICK),
                ),
                otherwise=may(play(NOT_TERMINAL)),
            ),
        ),
    ),
    card("sweeps_week", does(gain(GRIP))),
    card("sync_rerouting", does(lockdown(when(RUN_BEGINS, unless(tag(), pay(4, RUNNER)))))),
    card("top_down_solutions", does(draw(2), install(count=2))),
    card(
        "touch_ups",
        does(
            advance(2, ADVANCEABLE),
            reveal,
            number(0, least(2, GRIP), put_back(X, RUNNER), question="How many go into the stack?"),
        ),
    ),
    card("trick_of_light", does(move_advancements(2))),
    card("trust_operation", does(say("trash a resource"), install_and_rez(zones=DISCARD))),
    card("unleash", does(untag(), rez(IS_ICE, fire_another, less=FREE))),
    card("your_digital_life", does(gain(HQ_CARDS))),
    *no_counters("precognition retribution"),
]
