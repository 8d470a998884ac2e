"""Events."""

from assistant.games.netrunner.cards.script import Rule
from assistant.games.netrunner.cards.vocabulary.effects import (
    CORE,
    DECK,
    DISCARD,
    ELSEWHERE,
    FREE,
    HAND,
    MEAT,
    NET,
    access_in,
    all_of,
    ask,
    bad_publicity,
    bypass,
    charge,
    choose,
    damage,
    discard,
    drain,
    draw,
    each,
    gain,
    gain_clicks,
    identify_mark,
    if_,
    install,
    let,
    lose,
    lose_clicks,
    may,
    mill,
    move,
    needs,
    number,
    once,
    option,
    pay,
    pick,
    place,
    play,
    prevent,
    put_back,
    recover,
    redirect,
    remove_self,
    rez,
    run,
    sabotage,
    say,
    search,
    send,
    shuffle_in,
    skip_breach,
    spend_clicks,
    tag,
    untag,
    until,
    up_to,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_FULL_BREAK,
    A_PASS,
    A_REZ,
    A_SUBROUTINE,
    AN_ACCESS,
    AN_ENCOUNTER,
    RUN_BEGINS,
    RUN_ENDS,
    SERVER_APPROACHED,
    SOME_DAMAGE,
    SUCCESSFUL_RUN,
    THE_RUN_WOULD_END,
    TRASHED_FROM_HAND,
    TURN_ENDS,
    UNSUCCESSFUL_RUN,
    YOU_INSTALL,
    YOU_WOULD_PAY,
    first,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    PLAY,
    REZ,
    TRASH,
    ability,
    after_success,
    any_subtype_until,
    card,
    costs_less,
    does,
    instead_of_breaching,
    no_counters,
    on_success,
    others,
    pays_for,
    surcharge,
    trashes_accessed,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ADVANCEMENT,
    CORP,
    CREDITS,
    FACEUP,
    GRIP,
    HAND_SIZE,
    HEAP_CARDS,
    IS_ICE,
    IS_TARGET,
    POWER,
    RUNNER_CLICKS,
    RUNNER_CREDITS,
    SELF,
    TAGS,
    TARGET,
    THAT,
    YOURS,
    X,
    both,
    cards,
    equal,
    happened,
    hosted,
    how,
    is_a,
    minus,
    no,
    of,
    plus,
    threat,
    times,
    used,
)

FIRST_ICE = first(AN_ENCOUNTER, each="run")
CENTRALS, HQ_OR_RD = ("hq", "rd", "archives"), ("hq", "rd")
PROGRAM, GEAR = is_a("program"), is_a("program", "hardware")
ICE_PASSED = happened(A_PASS, "run")
REMOTE_RUN = may(run(pays_for(), on="remote"))
BACK_ON_THE_STACK = if_(of(TARGET, "installed"), send(TARGET, DECK))


def cutlery(kind: str) -> Rule:
    return does(run(when(first(A_FULL_BREAK, is_a(kind), each="run"), send(THAT, DISCARD))))


CARDS = [
    card(
        "account_siphon",
        does(run(on_success(may(skip_breach, drain(5, CORP, gain(times(2, X))), tag(2))), on="hq")),
    ),
    card(
        "aircheck", does(place(CREDITS, 4), run(pays_for(), after_success(REMOTE_RUN), on=HQ_OR_RD))
    ),
    card(
        "always_have_a_backup_plan",
        does(
            run(when(UNSUCCESSFUL_RUN, may(run(ability(once("run"), bypass, during="encounter")))))
        ),
    ),
    card(
        "apocalypse",
        does(each(no(YOURS), send(THAT, DISCARD)), each(YOURS, send(THAT, "facedown"))),
    ),
    card(
        "ashen_epilogue",
        does(
            put_back(GRIP),
            move(HEAP_CARDS, DISCARD, DECK),
            move(5, DECK, ELSEWHERE),
            draw(5),
            remove_self,
        ),
    ),
    card(
        "bahia_bands",
        does(
            run(
                pays_for(TRASH),
                on_success(choose(draw(2), install(less=1), untag(), place(CREDITS, 4), picks=2)),
            )
        ),
    ),
    card(
        "beta_build",
        does(
            install(
                PROGRAM, until("run", when(RUN_ENDS, BACK_ON_THE_STACK)), zones=(DECK,), less=FREE
            ),
            run(),
        ),
    ),
    card("blueberry_diesel", does(draw(2))),
    card("bravado", does(run(when(RUN_ENDS, gain(plus(6, ICE_PASSED)))))),
    card("burner", does(run(instead_of_breaching(put_back(2, CORP)), on="hq"))),
    card("career_fair", does(install(is_a("resource"), less=3))),
    card("carpe_diem", does(identify_mark, gain(4), may(run(on="mark")))),
    card("charm_offensive", does(run(on="archives"))),
    card("chastushka", does(run(instead_of_breaching(sabotage(4)), on="hq"))),
    card(
        "chrysopoeian_skimming",
        does(ask("Did the Corp reveal an agenda?", gain_clicks(1), draw(1))),
    ),
    card("clean_getaway", does(run(on_success(gain(6))))),
    card(
        "concerto",
        does(
            search(),
            number(0, 15, place(CREDITS, X), question="What does the card cost?"),
            run(pays_for()),
        ),
    ),
    card("creative_commission", does(gain(5), lose_clicks(1))),
    card("cyber_threat", does(choose(rez(IS_ICE), option("The Runner runs", run()), chooser=CORP))),
    card("deep_dive", does(access_in("rd"), may(spend_clicks(1), access_in("rd")))),
    card("deja_vu", does(number(1, 2, recover(X)))),
    card(
        "demolition_run", does(run(when(only(YOU_WOULD_PAY, how(TRASH)), prevent()), on=HQ_OR_RD))
    ),
    card(
        "direct_access",
        does(
            run(
                others("blank", 1, is_a("corp_identity", "runner_identity")),
                when(RUN_ENDS, may(send(SELF, DECK))),
            )
        ),
    ),
    card("dirty_laundry", does(run(after_success(gain(5))))),
    card("express_delivery", does(search())),
    card(
        "eye_for_an_eye", does(run(on_success(tag()), *trashes_accessed(discard(1))[1:], on="hq"))
    ),
    card("finality", does(damage(CORE, 1), run(on="rd"))),
    card("forged_activation_orders", does(rez(IS_ICE))),
    card("forked", cutlery("sentry")),
    card("game_day", does(draw(minus(HAND_SIZE, GRIP)))),
    card("harmony_ar_therapy", does(shuffle_in(5), remove_self)),
    card("hostage", does(search(), may(install(is_a("connection"))))),
    card("illumination", does(run(on_success(install(less=1, count=3)), on="rd"))),
    card(
        "in_the_groove",
        does(until("turn", when(only(YOU_INSTALL, of(THAT, "cost")), choose(draw(1), gain(1))))),
    ),
    card("indexing", does(run(on_success(may(skip_breach, say("arrange R&D"))), on="rd"))),
    card("infiltration", does(choose(gain(2), say("expose a card")))),
    card(
        "inject",
        does(number(0, 4, gain(X), mill(X), search(minus(4, X)), question="How many programs?")),
    ),
    card("inside_job", does(run(when(FIRST_ICE, bypass)))),
    card(
        "into_the_depths",
        does(
            run(
                on_success(
                    choose(
                        gain(4),
                        install(PROGRAM, zones=(DECK,)),
                        option("Charge a card", charge),
                        picks=ICE_PASSED,
                    )
                )
            )
        ),
    ),
    card("isolation", does(say("trash a resource"), gain(7))),
    card(
        "ive_had_worse",
        does(draw(3)),
        when(only(TRASHED_FROM_HAND, happened(only(SOME_DAMAGE, how(NET, MEAT)))), draw(3)),
    ),
    card("jailbreak", does(run(on_success(draw(1)), on=HQ_OR_RD))),
    card("joy_ride", does(run(on_success(draw(5)), on="rd"))),
    card("katorga_breakout", does(run(on_success(recover())))),
    card("khusyuk", does(run(on="rd"))),
    card("knifed", cutlery("barrier")),
    card(
        "kompromat",
        does(
            run(after_success(choose(bad_publicity(), say("derez ice"), chooser=CORP))), remove_self
        ),
    ),
    card("legwork", does(run(on="hq"))),
    card(
        "levy_ar_lab_access",
        does(put_back(GRIP), move(HEAP_CARDS, DISCARD, DECK), draw(5), remove_self),
    ),
    card("lie_low", does(choose(draw(4), all_of(needs(TAGS), untag(2))))),
    card(
        "maintenance_access",
        does(run(when(first(SERVER_APPROACHED, each="run"), redirect("hq")), on="archives")),
    ),
    card(
        "meeting_of_minds",
        does(may(search()), number(0, plus(1, GRIP), gain(X), question="How many are revealed?")),
    ),
    card("modded", does(install(GEAR, less=3))),
    card("moshing", does(discard(3), gain(3), draw(3))),
    card(
        "mutual_favor",
        does(search(), if_(happened(SUCCESSFUL_RUN), may(install(is_a("icebreaker"))))),
    ),
    card("networking", does(untag(), may(pay(1), send(SELF, HAND)))),
    card("overclock", does(place(CREDITS, 5), run(pays_for()))),
    card("pinhole_threading", does(run())),
    card("planned_assault", does(play(is_a("run"), zones=(DECK,), extra_clicks=False))),
    card(
        "power_to_the_people", does(until("turn", when(first(AN_ACCESS, is_a("agenda")), gain(7))))
    ),
    card(
        "privileged_access",
        does(
            run(
                instead_of_breaching(
                    tag(),
                    may(install(is_a("resource"), zones=(DISCARD,), less=2)),
                    if_(threat(3), may(install(PROGRAM, zones=(DISCARD,)))),
                ),
                on="archives",
            )
        ),
    ),
    card(
        "queens_gambit",
        does(
            number(
                0,
                3,
                gain(times(2, X)),
                if_(
                    X,
                    pick(
                        both(of(THAT, "in_root"), of(THAT, "remote"), no(FACEUP)),
                        place(ADVANCEMENT, X, THAT),
                    ),
                ),
            )
        ),
    ),
    card(
        "raindrops_cut_stone",
        does(run(when(A_SUBROUTINE, place(POWER)), when(RUN_ENDS, draw(hosted(POWER)), gain(3)))),
    ),
    card(
        "rejig",
        does(pick(both(YOURS, GEAR), send(THAT, HAND), install(GEAR, less=of(THAT, "cost")))),
    ),
    card("reprise", does(say("an installed card goes back to HQ"), may(run()))),
    card(
        "retrieval_run",
        does(
            run(
                on_success(may(skip_breach, install(PROGRAM, zones=(DISCARD,), less=FREE))),
                on="archives",
            )
        ),
    ),
    card(
        "rigging_up",
        does(
            install(
                GEAR,
                until(
                    "turn",
                    when(only(YOU_INSTALL, IS_TARGET, of(THAT, POWER)), may(place(POWER, 1, THAT))),
                ),
                less=3,
            )
        ),
    ),
    card("ritual", does(draw(RUNNER_CLICKS))),
    card("running_hot", does(damage(CORE, 1), gain_clicks(3))),
    card(
        "s_dobrado",
        does(
            run(
                when(FIRST_ICE, bypass),
                when(
                    only(AN_ENCOUNTER, threat(4), equal(happened(AN_ENCOUNTER, "run"), 2)),
                    may(spend_clicks(1), bypass),
                ),
                on=CENTRALS,
            )
        ),
    ),
    card(
        "scavenge",
        does(
            pick(
                both(YOURS, PROGRAM),
                send(THAT, DISCARD),
                install(PROGRAM, zones=(HAND, DISCARD), less=of(THAT, "cost")),
            )
        ),
    ),
    card("scrounge", does(install(PROGRAM, zones=(DISCARD,)), may(move(1, DISCARD, DECK)))),
    card("sell_out", does(say("trash a resource"), gain(4), draw(2))),
    card(
        "shred",
        does(
            run(
                when(
                    THE_RUN_WOULD_END,
                    if_(
                        no(used("run")),
                        once("run"),
                        let(
                            cards(of(THAT, "in_root"), of(THAT, "attacked")),
                            choose(
                                all_of(needs(X), discard(X, CORP)),
                                option("The run goes on", prevent()),
                                chooser=CORP,
                            ),
                        ),
                    ),
                )
            )
        ),
    ),
    card(
        "social_engineering",
        does(
            pick(
                both(IS_ICE, no(FACEUP)),
                until("turn", when(only(A_REZ, IS_TARGET), gain(of(THAT, "cost")))),
            )
        ),
    ),
    card("spark_of_inspiration", does(may(install(PROGRAM, zones=(DECK,), less=10)))),
    card("spec_work", does(say("trash a program"), gain(4), draw(2))),
    card("special_order", does(search())),
    card("spooned", cutlery("code_gate")),
    card("spree", does(place(POWER, 3), run())),
    card("steelskin_scarring", does(draw(3)), when(TRASHED_FROM_HAND, may(draw(2)))),
    card("stimhack", does(place(CREDITS, 9), run(pays_for(), when(RUN_ENDS, damage(CORE, 1))))),
    card("strike_fund", does(gain(4)), when(TRASHED_FROM_HAND, may(gain(2)))),
    card("tailgate", costs_less(cards(IS_ICE, of(THAT, "hq")), PLAY), does(run(on="hq"))),
    card(
        "take_a_dive",
        does(
            run(on_success(if_(happened(A_SUBROUTINE, "run"), bad_publicity())), on=HQ_OR_RD),
            remove_self,
        ),
    ),
    card(
        "test_run",
        does(
            install(
                PROGRAM,
                until("turn", when(TURN_ENDS, BACK_ON_THE_STACK)),
                zones=(DECK, DISCARD),
                less=FREE,
            )
        ),
    ),
    card("the_makers_eye", does(run(on="rd"))),
    card("the_price", does(mill(4), may(install(zones=(DISCARD,), less=3)))),
    card(
        "three_steps_ahead",
        does(until("turn", when(TURN_ENDS, gain(times(2, happened(SUCCESSFUL_RUN)))))),
    ),
    card("tinkering", does(pick(IS_ICE, any_subtype_until("turn")))),
    card(
        "transfer_of_wealth",
        does(run(on_success(tag(), drain(3, CORP, gain(times(2, X)))), on="hq")),
    ),
    card("tread_lightly", does(run(surcharge(3, REZ, IS_ICE)))),
    card(
        "trick_shot",
        does(
            place(CREDITS, 4),
            run(pays_for(), on_success(place(CREDITS, 2)), when(RUN_ENDS, REMOTE_RUN), on="rd"),
        ),
    ),
    card(
        "vamp",
        does(
            run(
                on_success(up_to(RUNNER_CREDITS, pay(X), skip_breach, lose(X, CORP), tag())),
                on="hq",
            )
        ),
    ),
    card("vrcation", does(draw(4), lose_clicks(1))),
    card("wildcat_strike", does(choose(gain(6), draw(4), chooser=CORP))),
    card("windfall", does(mill(1), number(0, 15, gain(X), question="What is its install cost?"))),
    card(
        "window_of_opportunity",
        does(
            may(install(GEAR)),
            run(
                when(
                    RUN_BEGINS,
                    pick(
                        both(IS_ICE, FACEUP, of(THAT, "attacked")),
                        send(THAT, "derezzed"),
                        until("run", when(RUN_ENDS, may(rez(IS_TARGET, less=FREE), chooser=CORP))),
                    ),
                )
            ),
        ),
    ),
    *no_counters("chain_reaction drive_by emergency_shutdown en_passant"),
]
