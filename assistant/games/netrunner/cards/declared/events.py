"""Events."""

from assistant.games.netrunner.cards.script import Moment, Rule, Value, Zone
from assistant.games.netrunner.cards.vocabulary.effects import (
    CORE,
    DECK,
    DISCARD,
    ELSEWHERE,
    FREE,
    HAND,
    MEAT,
    NET,
    Zones,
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
    offer,
    option,
    pay,
    pick,
    place,
    play,
    prevent,
    put_back,
    recover,
    redirect,
    remember_as_host,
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
    A_BYPASS,
    A_DEREZ,
    A_FULL_BREAK,
    A_LOSS,
    A_PASS,
    A_REZ,
    A_SUBROUTINE,
    AN_ACCESS,
    AN_APPROACH,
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
    runs,
    surcharge,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ADVANCEMENT,
    AMOUNT,
    CORP,
    CREDITS,
    FACEUP,
    GEAR,
    GRIP,
    HAND_SIZE,
    HEAP_CARDS,
    HOST,
    IN_ATTACKED_SERVER,
    IS_HOST,
    IS_ICE,
    IS_PROGRAM,
    IS_TARGET,
    ITS_COST,
    POWER,
    RUNNER,
    RUNNER_CLICKS,
    RUNNER_CREDITS,
    SELF,
    SUCCESSFUL,
    TAGS,
    TARGET,
    THAT,
    YOURS,
    X,
    both,
    cards,
    either,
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
)

FIRST_ICE = first(AN_ENCOUNTER, each="run")
CENTRALS, HQ_OR_RD = ("hq", "rd", "archives"), ("hq", "rd")
ICE_PASSED = happened(A_PASS, "run")
A_PRICE_IS_DUE, TRASH_COST_IS_DUE = Moment(("price_due",)), only(YOU_WOULD_PAY, how(TRASH))
# Nothing is approached in a run whose server nobody entered.
SERVER_IS_UNSAID = no(either(happened(AN_APPROACH, "run"), happened(SERVER_APPROACHED, "run")))
REZZED_IN_THE_WAY = cards(IS_ICE, FACEUP, either(IN_ATTACKED_SERVER, SERVER_IS_UNSAID))
ICE_DEALT_WITH = plus(happened(A_FULL_BREAK, "run"), happened(A_BYPASS, "run"))
SUBROUTINES_ARE_UNSAID = both(
    no(happened(A_SUBROUTINE, "run")), minus(REZZED_IN_THE_WAY, ICE_DEALT_WITH)
)
POOL_IS_LOCKED = pays_for(), when(only(A_LOSS, how(RUNNER), how("in_a_run")), gain(AMOUNT))
BACK_ON_THE_STACK = if_(of(TARGET, "installed"), send(TARGET, DECK))


def cutlery(kind: str) -> Rule:
    return runs(when(first(A_FULL_BREAK, is_a(kind), each="run"), send(THAT, DISCARD)))


def in_place_of(kind: Value, leaving: str, to: Zone, zones: Zones) -> Rule:
    """An install, less the cost of a card that leaves play. Tables may enter that card first."""
    gone = Moment((leaving,), yours=True, test=kind)
    cheaper = install(kind, zones=zones, less=happened(gone, each=ITS_COST))
    sent = pick(both(YOURS, kind), send(THAT, to), install(kind, zones=zones, less=ITS_COST))
    # Wrapped, so that entering the install is not taken for this answer.
    entered = option("The one that has just left play", all_of(cheaper))
    another = option("Another", needs(cards(YOURS, kind)), sent)
    return does(
        if_(happened(gone), choose(entered, another, question="Which card?"), otherwise=sent)
    )


CARDS = [
    card(
        "account_siphon",
        runs(on_success(may(skip_breach, drain(5, CORP, gain(times(2, X))), tag(2))), on="hq"),
    ),
    card(
        "aircheck",
        does(
            place(CREDITS, 4),
            run(
                *POOL_IS_LOCKED, after_success(may(run(*POOL_IS_LOCKED, on="remote"))), on=HQ_OR_RD
            ),
        ),
    ),
    card(
        "always_have_a_backup_plan",
        runs(
            when(AN_ENCOUNTER, remember_as_host),
            when(UNSUCCESSFUL_RUN, may(run(when(only(AN_ENCOUNTER, IS_HOST), bypass)))),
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
        runs(
            pays_for(TRASH),
            on_success(
                choose(
                    draw(2),
                    install(less=1),
                    all_of(needs(TAGS), untag()),
                    option("4 credits for trash costs", place(CREDITS, 4)),
                    picks=2,
                )
            ),
        ),
    ),
    card(
        "beta_build",
        does(
            install(
                IS_PROGRAM, until("run", when(RUN_ENDS, BACK_ON_THE_STACK)), zones=DECK, less=FREE
            ),
            run(),
        ),
    ),
    card("blueberry_diesel", does(draw(2))),
    card("bravado", runs(when(RUN_ENDS, gain(plus(6, ICE_PASSED))))),
    card("burner", runs(instead_of_breaching(put_back(2, CORP)), on="hq")),
    card("career_fair", does(install(is_a("resource"), less=3))),
    card("carpe_diem", does(identify_mark, gain(4), may(run(on="mark")))),
    card(
        "charm_offensive",
        runs(
            when(
                only(TRASH_COST_IS_DUE, FACEUP, of(THAT, "installed"), no(of(THAT, "archives"))),
                prevent(),
            ),
            on="archives",
        ),
    ),
    card("chastushka", runs(instead_of_breaching(sabotage(4)), on="hq")),
    card(
        "chrysopoeian_skimming",
        does(
            choose(
                option("Reveal an agenda", gain_clicks(1), draw(1)),
                option("Reveal nothing"),
                chooser=CORP,
            )
        ),
    ),
    card("clean_getaway", runs(on_success(gain(6)))),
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
    card(
        "deep_dive",
        does(
            access_in("rd"),
            offer("Spend a click to access another", spend_clicks(1), access_in("rd")),
        ),
    ),
    card("deja_vu", does(number(1, 2, recover(X), question="How many come back?"))),
    card("demolition_run", runs(when(TRASH_COST_IS_DUE, prevent()), on=HQ_OR_RD)),
    card(
        "direct_access",
        runs(
            others("blank", 1, is_a("corp_identity", "runner_identity")),
            when(RUN_ENDS, may(send(SELF, DECK))),
        ),
    ),
    card("dirty_laundry", runs(after_success(gain(5)))),
    card("express_delivery", does(search())),
    card(
        "eye_for_an_eye",
        runs(
            on_success(tag()),
            when(
                only(TRASH_COST_IS_DUE, no(how("permitted"))),
                choose(
                    option("Trash a card from the grip", discard(1), prevent()),
                    option("Pay the trash cost", needs(either(AMOUNT, is_a("asset", "upgrade")))),
                ),
            ),
            on="hq",
        ),
    ),
    card("finality", does(damage(CORE, 1), run(on="rd"))),
    card("forged_activation_orders", does(rez(IS_ICE))),
    card("forked", cutlery("sentry")),
    card("game_day", does(draw(minus(HAND_SIZE, GRIP)))),
    card("harmony_ar_therapy", does(shuffle_in(5), remove_self)),
    card("hostage", does(search(), may(install(is_a("connection"))))),
    card("illumination", runs(on_success(install(less=1, count=3)), on="rd")),
    card(
        "in_the_groove",
        does(until("turn", when(only(YOU_INSTALL, ITS_COST), choose(draw(1), gain(1))))),
    ),
    card("indexing", runs(on_success(may(skip_breach, say("arrange R&D"))), on="rd")),
    card("infiltration", does(choose(gain(2), say("expose a card")))),
    card(
        "inject",
        does(number(0, 4, gain(X), mill(X), search(minus(4, X)), question="How many programs?")),
    ),
    card("inside_job", runs(when(FIRST_ICE, bypass))),
    card(
        "into_the_depths",
        runs(
            on_success(
                choose(
                    gain(4),
                    install(IS_PROGRAM, zones=DECK),
                    option("Charge a card", charge),
                    picks=ICE_PASSED,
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
    card("jailbreak", runs(on_success(draw(1)), on=HQ_OR_RD)),
    card("joy_ride", runs(on_success(draw(5)), on="rd")),
    card("katorga_breakout", runs(on_success(if_(HEAP_CARDS, recover())))),
    card("khusyuk", runs(instead_of_breaching(), on="rd")),
    card("knifed", cutlery("barrier")),
    card(
        "kompromat",
        does(
            run(
                after_success(
                    choose(
                        bad_publicity(),
                        option(
                            "Derez a piece of ice",
                            needs(either(REZZED_IN_THE_WAY, happened(A_DEREZ, "run"))),
                        ),
                        chooser=CORP,
                    )
                )
            ),
            remove_self,
        ),
    ),
    card("legwork", runs(on="hq")),
    card(
        "levy_ar_lab_access",
        does(put_back(GRIP), move(HEAP_CARDS, DISCARD, DECK), draw(5), remove_self),
    ),
    card("lie_low", does(choose(draw(4), all_of(needs(TAGS), untag(2))))),
    card(
        "maintenance_access",
        runs(when(first(SERVER_APPROACHED, each="run"), redirect("hq")), on="archives"),
    ),
    card(
        "meeting_of_minds",
        does(
            offer("Search for a resource", search()),
            number(0, plus(1, GRIP), gain(X), question="How many are revealed?"),
        ),
    ),
    card("modded", does(install(GEAR, less=3))),
    card("moshing", does(discard(3), gain(3), draw(3))),
    card(
        "mutual_favor",
        does(search(), if_(happened(SUCCESSFUL_RUN), may(install(is_a("icebreaker"))))),
    ),
    card("networking", does(untag(), may(pay(1), send(SELF, HAND)))),
    card("overclock", does(place(CREDITS, 5), run(pays_for()))),
    card("pinhole_threading", does(run(instead_of_breaching(), accesses_elsewhere=True))),
    card("planned_assault", does(play(is_a("run"), zones=DECK, extra_clicks=False))),
    card(
        "power_to_the_people", does(until("turn", when(first(AN_ACCESS, is_a("agenda")), gain(7))))
    ),
    card(
        "privileged_access",
        runs(
            instead_of_breaching(
                tag(),
                offer(
                    "Install a resource for 2 less",
                    install(is_a("resource"), zones=DISCARD, less=2),
                ),
                if_(threat(3), offer("Install a program", install(IS_PROGRAM, zones=DISCARD))),
            ),
            on="archives",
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
        runs(
            when(A_SUBROUTINE, place(POWER)),
            when(
                RUN_ENDS,
                draw(hosted(POWER)),
                gain(3),
                if_(
                    SUBROUTINES_ARE_UNSAID,
                    number(0, 9, draw(X), question="How many subroutines resolved?"),
                ),
            ),
        ),
    ),
    card("rejig", in_place_of(GEAR, "uninstall", HAND, HAND)),
    card("reprise", does(say("an installed card goes back to HQ"), may(run()))),
    card(
        "retrieval_run",
        # A breach would show Archives' facedown cards before anyone could tap.
        runs(
            instead_of_breaching(may(install(IS_PROGRAM, zones=DISCARD, less=FREE))), on="archives"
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
        runs(
            when(FIRST_ICE, bypass),
            when(
                only(AN_ENCOUNTER, threat(4), equal(happened(AN_ENCOUNTER, "run"), 2)),
                may(spend_clicks(1), bypass),
            ),
            on=CENTRALS,
        ),
    ),
    card("scavenge", in_place_of(IS_PROGRAM, "trash", DISCARD, (HAND, DISCARD))),
    card(
        "scrounge",
        does(
            install(IS_PROGRAM, zones=DISCARD),
            offer("Put a program under the stack", move(1, DISCARD, DECK)),
        ),
    ),
    card("sell_out", does(say("trash a resource"), gain(4), draw(2))),
    card(
        "shred",
        runs(
            when(
                first(THE_RUN_WOULD_END, each="run"),
                let(
                    cards(of(THAT, "in_root"), IN_ATTACKED_SERVER),
                    if_(
                        X,
                        choose(
                            option("Trash from HQ, and the run ends", discard(X, CORP)),
                            option("The run goes on", prevent()),
                            chooser=CORP,
                        ),
                    ),
                ),
            )
        ),
    ),
    card(
        "social_engineering",
        does(
            pick(
                both(IS_ICE, no(FACEUP)),
                until("turn", when(only(A_REZ, IS_TARGET), gain(ITS_COST))),
            )
        ),
    ),
    card("spark_of_inspiration", does(may(install(IS_PROGRAM, zones=DECK, less=10)))),
    card("spec_work", does(say("trash a program"), gain(4), draw(2))),
    card("special_order", does(search())),
    card("spooned", cutlery("code_gate")),
    card("spree", does(place(POWER, 3), run())),
    card("steelskin_scarring", does(draw(3)), when(TRASHED_FROM_HAND, may(draw(2)))),
    card("stimhack", does(place(CREDITS, 9), run(pays_for(), when(RUN_ENDS, damage(CORE, 1))))),
    card("strike_fund", does(gain(4)), when(TRASHED_FROM_HAND, may(gain(2)))),
    card("tailgate", costs_less(cards(IS_ICE, of(THAT, "hq")), PLAY), runs(on="hq")),
    card(
        "take_a_dive",
        does(
            run(
                on_success(
                    if_(happened(A_SUBROUTINE, "run"), bad_publicity()),
                    if_(SUBROUTINES_ARE_UNSAID, ask("Did a subroutine resolve?", bad_publicity())),
                ),
                on=HQ_OR_RD,
            ),
            remove_self,
        ),
    ),
    card(
        "test_run",
        does(
            install(
                IS_PROGRAM,
                until("turn", when(TURN_ENDS, BACK_ON_THE_STACK)),
                zones=(DECK, DISCARD),
                less=FREE,
            )
        ),
    ),
    card("the_makers_eye", runs(on="rd")),
    card("the_price", does(mill(4), may(install(zones=DISCARD, less=3)))),
    card(
        "three_steps_ahead",
        does(until("turn", when(TURN_ENDS, gain(times(2, happened(SUCCESSFUL_RUN)))))),
    ),
    card("tinkering", does(pick(IS_ICE, any_subtype_until("turn")))),
    card("transfer_of_wealth", runs(on_success(tag(), drain(3, CORP, gain(times(2, X)))), on="hq")),
    card("tread_lightly", runs(surcharge(3, REZ, IS_ICE))),
    card(
        "trick_shot",
        does(
            place(CREDITS, 4),
            run(
                pays_for(),
                on_success(place(CREDITS, 2)),
                when(RUN_ENDS, may(run(pays_for(), on="remote"))),
                on="rd",
            ),
        ),
    ),
    card(
        "vamp",
        runs(on_success(up_to(RUNNER_CREDITS, pay(X), skip_breach, lose(X, CORP), tag())), on="hq"),
    ),
    card("vrcation", does(draw(4), lose_clicks(1))),
    card("wildcat_strike", does(choose(gain(6), draw(4), chooser=CORP))),
    card("windfall", does(mill(1), number(0, 15, gain(X), question="What is its install cost?"))),
    card(
        "window_of_opportunity",
        does(
            may(install(GEAR)),
            run(
                # The ice is remembered whether the tracker or the players derez it.
                when(only(A_DEREZ, no(of(HOST, "exists"))), remember_as_host),
                when(
                    only(RUN_BEGINS, no(of(HOST, "exists"))),
                    pick(both(IS_ICE, FACEUP, IN_ATTACKED_SERVER), send(THAT, "derezzed")),
                ),
                when(
                    only(RUN_ENDS, of(HOST, "installed"), no(of(HOST, "faceup"))),
                    may(rez(IS_HOST, less=FREE), chooser=CORP),
                ),
                # Tables often rez it again before they have entered the run's end.
                when(
                    only(A_PRICE_IS_DUE, how(REZ), no(how("permitted")), IS_HOST),
                    choose(
                        option("After the run, for nothing", prevent()),
                        option("During the run", needs(no(SUCCESSFUL))),
                        chooser=CORP,
                        question="When was it rezzed?",
                    ),
                ),
            ),
        ),
    ),
    *no_counters("chain_reaction drive_by emergency_shutdown en_passant"),
]
