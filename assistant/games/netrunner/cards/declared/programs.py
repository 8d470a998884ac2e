"""Programs. Regular ways to break and to boost are read from the text."""

from assistant.games.netrunner.cards.script import Cards
from assistant.games.netrunner.cards.vocabulary.effects import (
    CORE,
    DECK,
    DISCARD,
    ELSEWHERE,
    FREE,
    HAND,
    NET,
    all_of,
    bypass,
    charge,
    choose_server,
    damage,
    discard,
    draw,
    each,
    gain,
    gain_clicks,
    has,
    host_it,
    identify_mark,
    if_,
    install,
    jack_out,
    let,
    may,
    may_choose,
    mill,
    move,
    needs,
    number,
    offer,
    once,
    pay,
    pick,
    place,
    prevent,
    redirect,
    remember_as_host,
    remove,
    remove_self,
    run,
    sabotage,
    say,
    search,
    send,
    skip_breach,
    trash_one,
    trash_self,
    until,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_BREACH,
    A_BREAK,
    A_DEREZ,
    A_FULL_BREAK,
    A_PASS,
    A_PURGE,
    A_REZ,
    A_RUN_WOULD_SUCCEED,
    A_SCORE_OR_STEAL,
    A_TRASH,
    ACTIVE,
    AN_ACTION,
    AN_APPROACH,
    AN_ENCOUNTER,
    AN_ENCOUNTER_ENDS,
    COUNTERS_CHANGED,
    DAMAGE_IS_DUE,
    INSTALLED,
    IT_BREAKS,
    IT_FULLY_BREAKS,
    RUN_ENDS,
    SERVER_APPROACHED,
    SUCCESSFUL_RUN,
    THE_RUN_WOULD_END,
    TRASHED,
    TURN_BEGINS,
    TURN_ENDS,
    YOU_GAIN_CLICKS,
    YOU_INSTALL,
    YOU_TRASH,
    YOU_USE,
    YOU_WOULD_PAY,
    first,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    ANY_NUMBER,
    INSTALL,
    NON_AI_BREAKER,
    REZ,
    TRASH,
    USE,
    Rules,
    ability,
    action,
    any_subtype_until,
    boosts,
    breaks,
    card,
    costs_less,
    hosted_on,
    hosts,
    instead_of_breaching,
    loads,
    no_counters,
    on_success,
    others,
    own,
    powered,
    recurring,
    strength_until,
    surcharge,
    trashes_accessed,
    when,
    when_any,
    when_empty,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ALL,
    AMOUNT,
    AT_HOST,
    CENTRAL,
    CORE_DAMAGE,
    CORP,
    CREDITS,
    FACEUP,
    GEAR,
    HEAP_CARDS,
    HERE,
    HOST,
    HOSTED_CARDS,
    HOSTED_HERE,
    ICEBREAKERS,
    IN_ATTACKED_SERVER,
    IN_THIS_SERVER,
    IS_HOST,
    IS_ICE,
    IS_PROGRAM,
    ITS_COST,
    ITS_STRENGTH,
    LINK,
    ON_THE_MARK,
    OTHER,
    POWER,
    PROTECTING_THIS,
    REZZED_ICE,
    RUN_EVENT,
    RUNNING,
    SELF,
    SUCCESSFUL,
    THAT,
    UNUSED_MEMORY,
    VIRUS,
    YOUR_TURN,
    X,
    at,
    at_least,
    at_most,
    both,
    cards,
    divided,
    either,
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

GOES_WITH_ITS_HOST = when(only(A_TRASH, IS_HOST), trash_self)
TAKES_ITS_GUESTS = when(TRASHED, each(HOSTED_HERE, send(THAT, DISCARD)))
TROJAN = hosted_on(), GOES_WITH_ITS_HOST
ON_REZZED_ICE = hosted_on(REZZED_ICE), GOES_WITH_ITS_HOST
# An event that is being run lies in the heap, with its credits.
STEALTH_CREDITS = plus(
    *(Cards(area, times(is_a("stealth"), of(THAT, CREDITS))) for area in ("installed", "heap")),
    times(is_a("stealth", who="identity"), of("identity", CREDITS)),
)
# An empty card counts too: its credit may have been taken for what the pool really paid.
HAS_STEALTH = either(cards(is_a("stealth")), is_a("stealth", who="identity"), STEALTH_CREDITS)
ICE_STRENGTH = minus(ITS_STRENGTH, 0)
SHORTFALL = minus(ITS_STRENGTH, of(SELF, "strength"))
# A stealth credit saves BlacKat the most on a boost, so those get them first.
STEALTHY_BOOSTS = least(STEALTH_CREDITS, divided(SHORTFALL, 2))
STEALTHY_BREAKS = minus(STEALTH_CREDITS, STEALTHY_BOOSTS)
GROWS = when_any((INSTALLED, TURN_BEGINS), place(VIRUS))
CLOUD = own("memory_cost", times(-ALL, at_least(LINK, 2)))
PAINTS_ITS_HOST = tuple(
    others(f"gains_{kind}", 1, AT_HOST) for kind in ("barrier", "code_gate", "sentry")
)
STRONGEST_ICE = 15
NEW = of(SELF, "installed_this_turn")
CENTRAL_ICE = no(of(THAT, "remote"))
VIRTUALS = at_least(cards(is_a("virtual"), is_a("resource")), 3)
USED_THIS_ENCOUNTER = only(AN_ENCOUNTER_ENDS, happened(IT_BREAKS, "encounter"))
PAY_TO_BYPASS = may(pay(of(THAT, "subroutines")), bypass)
BUYS_STRENGTH = (
    own("strength", hosted(POWER)),
    ability(pay(2), place(POWER)),
    boosts(2, 1, place(POWER), adds=False),
)
WEAKENS = ability(remove(VIRUS), strength_until("encounter", -1), during="encounter")
REHOSTS = (
    action(say("move it to other ice"), pick(both(IS_ICE, no(IS_HOST)), remember_as_host)),
    GOES_WITH_ITS_HOST,
)
TRASHED_SOMETHING = both(happened(only(YOU_TRASH, how("installed"), no(how("corp_card")))))
TAKEN_FROM_ITS_SERVER = if_(
    at("hq"),
    move(1, HAND, ELSEWHERE, CORP),
    otherwise=if_(
        at("rd"),
        move(1, DECK, ELSEWHERE, CORP),
        otherwise=pick(both(IN_ATTACKED_SERVER, of(THAT, "in_root")), send(THAT, ELSEWHERE)),
    ),
)


def cerberus(kind: str) -> Rules:
    return loads(4, POWER), breaks(0, 2, kind, costs=remove(POWER))


CARDS = [
    card("abaasy", when(first(IT_FULLY_BREAKS), may(discard(1), draw(1)))),
    card("abagnale", ability(needs(is_a("code_gate")), trash_self, bypass, during="encounter")),
    card(
        "afterimage",
        when(only(AN_ENCOUNTER, is_a("sentry")), may(once(), needs(HAS_STEALTH), pay(2), bypass)),
        boosts(1, 2, test=HAS_STEALTH),
    ),
    card("alias", breaks(1, 1, "sentry", test=CENTRAL_ICE)),
    card(
        "atman",
        when(INSTALLED, number(0, STRONGEST_ICE, pay(X), place(POWER, X))),
        own("strength", hosted(POWER)),
        breaks(1, 1, test=equal(ITS_STRENGTH, of(SELF, "strength"))),
    ),
    card(
        "audrey_v2",
        when(only(YOU_TRASH, how("accessed")), place(VIRUS)),
        breaks(0, 2, costs=remove(VIRUS)),
        boosts(0, 3, discard(1)),
    ),
    card("azimat", recurring(2, TRASH)),
    card(
        "baker",
        action(
            once(),
            run(
                when(
                    first(SERVER_APPROACHED, HAS_STEALTH, each="run"),
                    may_choose(all_of(pay(1), redirect("hq")), all_of(pay(1), redirect("rd"))),
                ),
                on="archives",
            ),
        ),
    ),
    card(
        "banner",
        ability(
            needs(is_a("barrier"), no(SHORTFALL)),
            pay(2),
            say("its subroutines can't end the run"),
            until("encounter", when(THE_RUN_WOULD_END, prevent())),
            during="encounter",
        ),
    ),
    card("begemot", when(INSTALLED, damage(CORE, 1)), own("strength", CORE_DAMAGE)),
    card("bishop", others("strength", -2, IS_HOST), REHOSTS),
    card(
        "blackat",
        breaks(1, 1, "barrier"),
        breaks(
            minus(X, least(times(2, STEALTHY_BREAKS), divided(times(2, X), 3))),
            ANY_NUMBER,
            "barrier",
        ),
        boosts(times(2, minus(SHORTFALL, STEALTHY_BOOSTS)), SHORTFALL),
    ),
    card(
        "boi_tata",
        breaks(minus(2, TRASHED_SOMETHING), 2, "sentry"),
        boosts(minus(3, TRASHED_SOMETHING), 3),
    ),
    card(
        "botulus", TROJAN, GROWS, breaks(0, 1, costs=remove(VIRUS), interface=False, test=AT_HOST)
    ),
    card("breach", breaks(2, 3, "barrier", test=CENTRAL_ICE)),
    card("bukhgalter", when(first(IT_FULLY_BREAKS), gain(2))),
    card("cache", loads(3, VIRUS), ability(remove(VIRUS), gain(1))),
    card("carmen", costs_less(times(2, both(happened(SUCCESSFUL_RUN))), INSTALL)),
    card("cats_cradle", surcharge(1, REZ, is_a("code_gate"))),
    card("cerberus_cuj_0_h3", cerberus("sentry")),
    card("cerberus_lady_h1", cerberus("barrier")),
    card("cerberus_rex_h2", cerberus("code_gate")),
    card("cezve", recurring(2, test=both(RUNNING, CENTRAL))),
    card(
        "chameleon",
        when(TURN_ENDS, send(SELF, HAND)),
        breaks(1, 1, "barrier", "code_gate", "sentry"),
    ),
    card(
        "chisel",
        TROJAN,
        others("strength", negative(hosted(VIRUS)), IS_HOST),
        when(
            only(AN_ENCOUNTER, IS_HOST),
            if_(at_most(ITS_STRENGTH, 0), send(THAT, DISCARD), otherwise=place(VIRUS)),
        ),
    ),
    card("chromatophores", TROJAN, PAINTS_ITS_HOST),
    card("cloak", recurring(1, USE, test=is_a("icebreaker"))),
    card("clot", when(A_PURGE, trash_self)),
    card("coalescence", loads(2, POWER), ability(needs(YOUR_TURN), remove(POWER), gain(2))),
    card(
        "conduit",
        when(only(RUN_ENDS, at("rd"), SUCCESSFUL), may(place(VIRUS))),
        action(run(on="rd")),
    ),
    card(
        "cordyceps",
        loads(2, VIRUS),
        when(only(SUCCESSFUL_RUN, CENTRAL), may(once(), remove(VIRUS), say("swap ice"))),
    ),
    card(
        "corsair",
        ability(
            needs(is_a("barrier"), HAS_STEALTH),
            pay(1),
            strength_until("encounter", -3),
            during="encounter",
        ),
        boosts(1, 3, strength_until("encounter", -3), test=HAS_STEALTH, adds=False),
    ),
    card(
        "crescentus",
        ability(
            needs(happened(A_FULL_BREAK, "encounter")),
            trash_self,
            send(THAT, "derezzed"),
            during="encounter",
        ),
    ),
    card(
        "crypsis",
        action(place(VIRUS)),
        when(USED_THIS_ENCOUNTER, if_(hosted(VIRUS), remove(VIRUS), otherwise=trash_self)),
    ),
    card(
        "cupellation",
        ability(
            needs(no(hosted(HOSTED_CARDS)), happened(A_BREACH, "run")),
            pay(1),
            say("host the accessed card"),
            place(HOSTED_CARDS),
            TAKEN_FROM_ITS_SERVER,
        ),
        when(
            only(A_BREACH, at("hq"), hosted(HOSTED_CARDS)),
            may(pay(1), trash_self, say("access 2 more"), move(1, ELSEWHERE, DISCARD, CORP)),
        ),
    ),
    card(
        "curupira",
        when(only(AN_ENCOUNTER, is_a("barrier")), may(remove(POWER, 3), bypass)),
        when(IT_FULLY_BREAKS, place(POWER)),
    ),
    card(
        "cyber_cypher",
        when(INSTALLED, choose_server(optional=True)),
        breaks(1, 1, "code_gate", test=either(no(of(SELF, "has_server")), at("chosen"))),
    ),
    card(
        "d4v1d",
        loads(3, POWER),
        breaks(0, 1, costs=remove(POWER), interface=False, test=at_least(ITS_STRENGTH, 5)),
    ),
    card("dagger", boosts(1, 5, test=HAS_STEALTH)),
    card("darwin", own("strength", hosted(VIRUS)), when(TURN_BEGINS, may(pay(1), place(VIRUS)))),
    card("datasucker", when(only(SUCCESSFUL_RUN, CENTRAL), place(VIRUS)), WEAKENS),
    card("davinci", on_success(place(POWER)), ability(trash_self, install(less=FREE))),
    card(
        "deus_x",
        breaks(0, ANY_NUMBER, "ap", costs=trash_self),
        when(only(DAMAGE_IS_DUE, how(NET)), may(trash_self, prevent())),
    ),
    card(
        "devadatta_drone",
        loads(2, POWER),
        when(only(A_BREACH, at("rd")), may(remove(POWER), say("access 1 more"))),
    ),
    card(
        "djinn",
        hosts(no(is_a("icebreaker"))),
        TAKES_ITS_GUESTS,
        action(pay(1), say("find a virus"), search()),
    ),
    card("eater", breaks(1, 1, then=skip_breach)),
    card("echelon", own("strength", ICEBREAKERS)),
    card("egret", ON_REZZED_ICE, PAINTS_ITS_HOST),
    card("endless_hunger", breaks(0, 1, costs=say("trash an installed card"))),
    card("euler", breaks(0, 1, "code_gate", test=NEW), breaks(2, 2, "code_gate")),
    card("faerie", when(USED_THIS_ENCOUNTER, trash_self)),
    card("faust", breaks(0, 1, costs=discard(1)), boosts(0, 2, discard(1))),
    card("femme_fatale", hosted_on(), when(only(AN_ENCOUNTER, AT_HOST), PAY_TO_BYPASS)),
    card("fermenter", GROWS, action(trash_self, gain(times(2, hosted(VIRUS))))),
    card("flux_capacitor", TROJAN, when(first(A_BREAK, AT_HOST, each="encounter"), charge)),
    card("gauss", own("strength", times(3, NEW))),
    card(
        "gorman_drip_v1",
        when(only(AN_ACTION, no(YOUR_TURN), how("credit", "draw")), place(VIRUS)),
        action(trash_self, gain(hosted(VIRUS))),
    ),
    card("gourmand", trashes_accessed(trash_self, draw(1), test=no(is_a("agenda")))),
    card(
        "grappling_hook",
        breaks(
            0, ANY_NUMBER, costs=trash_self, interface=False, test=minus(of(THAT, "subroutines"), X)
        ),
    ),
    card("gs_sherman_m3", CLOUD),
    card("gs_shrike_m2", CLOUD),
    card("gs_striker_m1", CLOUD),
    card("hantu", loads(2, VIRUS), boosts(0, 2, remove(VIRUS))),
    card("heliamphora", when(A_PURGE, discard(2, CORP), trash_self)),
    card("hemorrhage", on_success(place(VIRUS)), action(remove(VIRUS, 2), discard(1, CORP))),
    card("hush", hosted_on(), others("blank", 1, IS_HOST), REHOSTS),
    card("hyperbaric", loads(1, POWER), BUYS_STRENGTH),
    card("imp", loads(2, VIRUS), trashes_accessed(once(), remove(VIRUS))),
    card("k2cp_turbine", others("strength", 2, NON_AI_BREAKER)),
    card("keyhole", action(run(instead_of_breaching(mill(1, CORP)), on="rd"))),
    card("knight", breaks(2, 1, test=IS_HOST), REHOSTS),
    card(
        "lampades",
        loads(3, POWER),
        when(
            only(YOU_WOULD_PAY, how(TRASH), no(how("permitted")), no(is_a("agenda"))),
            may(needs(either(HAS_STEALTH, no(ITS_COST))), remove(POWER), pay(ITS_COST), prevent()),
        ),
    ),
    card(
        "laser_pointer",
        when(only(AN_ENCOUNTER, is_a("ap", "destroyer", "observer")), may(trash_self, bypass)),
    ),
    card("leech", when(only(SUCCESSFUL_RUN, CENTRAL), place(VIRUS)), WEAKENS),
    card("leprechaun", hosts(), TAKES_ITS_GUESTS),
    card(
        "living_mural",
        TROJAN,
        when(only(INSTALLED, threat(4)), until("turn", others("strength", 3, no(OTHER)))),
        breaks(1, 1, "sentry", test=either(no(of(HOST, "exists")), IN_THIS_SERVER)),
    ),
    card(
        "lobisomem",
        loads(1, POWER),
        when(only(IT_FULLY_BREAKS, is_a("code_gate")), place(POWER)),
        breaks(1, 1, "code_gate"),
        breaks(X, ANY_NUMBER, "barrier", costs=remove(POWER)),
    ),
    card("makler", when(first(IT_FULLY_BREAKS), gain(1))),
    card(
        "malandragem",
        loads(2, POWER),
        when_empty(remove_self, counter=POWER),
        when(
            AN_ENCOUNTER,
            may_choose(
                all_of(once(), needs(at_most(ITS_STRENGTH, 3)), remove(POWER), bypass),
                all_of(needs(threat(4)), remove_self, bypass),
            ),
        ),
    ),
    card("mantle", recurring(1, USE, test=GEAR)),
    card("marjanah", breaks(minus(2, both(happened(SUCCESSFUL_RUN))), 1, "barrier")),
    card(
        "matryoshka",
        action(move(1, HAND, ELSEWHERE), place(HOSTED_CARDS)),
        breaks(X, ANY_NUMBER, test=minus(hosted(HOSTED_CARDS), happened(IT_BREAKS))),
    ),
    card("mayfly", breaks(1, 1, then=until("run", when(RUN_ENDS, trash_self)))),
    card("medium", when(only(SUCCESSFUL_RUN, at("rd")), place(VIRUS))),
    card(
        "monkeywrench",
        TROJAN,
        others("strength", -1, IS_HOST),
        others("strength", -1, PROTECTING_THIS),
    ),
    card("multithreader", recurring(2, USE, test=IS_PROGRAM)),
    card("muse", when(INSTALLED, install(IS_PROGRAM, zones=(HAND, DECK, DISCARD)))),
    card(
        "nanuq",
        when(A_SCORE_OR_STEAL, remove_self),
        when(TRASHED, if_(how("installed"), remove_self)),
    ),
    card("nerve_agent", when(only(SUCCESSFUL_RUN, at("hq")), place(VIRUS))),
    card("net_shield", when(first(DAMAGE_IS_DUE, how(NET)), may(pay(1), prevent(1)))),
    card(
        "nga",
        powered(3),
        when(
            first(SUCCESSFUL_RUN), offer("−1 power counter, sabotage 1", remove(POWER), sabotage(1))
        ),
    ),
    card("odore", breaks(2, ANY_NUMBER, "sentry"), breaks(0, 1, "sentry", test=VIRTUALS)),
    card("orca", when(first(IT_FULLY_BREAKS), charge)),
    card("overmind", loads(UNUSED_MEMORY, POWER), breaks(0, 1, costs=remove(POWER))),
    card("paintbrush", action(pick(REZZED_ICE, any_subtype_until("run")))),
    card(
        "parasite",
        ON_REZZED_ICE,
        when(TURN_BEGINS, place(VIRUS)),
        others("strength", negative(hosted(VIRUS)), IS_HOST),
        when_any(
            (ACTIVE, COUNTERS_CHANGED, YOU_USE),
            if_(
                both(of(HOST, "installed"), of(HOST, "faceup"), at_most(of(HOST, "strength"), 0)),
                send(HOST, DISCARD),
            ),
        ),
    ),
    card("paricia", recurring(2, TRASH, test=is_a("asset"))),
    card("passport", breaks(1, 1, "code_gate", test=CENTRAL_ICE)),
    card(
        "pelangi",
        loads(2, VIRUS),
        ability(once(), remove(VIRUS), any_subtype_until("encounter"), during="encounter"),
    ),
    card(
        "penrose",
        breaks(1, 1, "barrier", test=NEW),
        breaks(1, 1, "code_gate"),
        boosts(1, 3, test=HAS_STEALTH),
    ),
    card(
        "physarum_entangler",
        TROJAN,
        when(only(AN_ENCOUNTER, AT_HOST, no(is_a("barrier"))), PAY_TO_BYPASS),
        when(A_PURGE, trash_self),
    ),
    card(
        "pichacao",
        TROJAN,
        when(
            only(A_PASS, AT_HOST),
            if_(
                happened(only(YOU_GAIN_CLICKS, how("in_a_run"))),
                may(gain_clicks(1), send(SELF, HAND)),
                otherwise=may(gain_clicks(1)),
            ),
        ),
    ),
    card(
        "pressure_spike",
        boosts(2, 3),
        boosts(2, 9, once("run"), test=threat(4)),
        boosts(4, 12, once("run"), test=threat(4)),  # one of each
    ),
    card("principia", costs_less(ICEBREAKERS, INSTALL)),
    card(
        "progenitor", hosts(is_a("virus")), TAKES_ITS_GUESTS, others("keeps_virus", 1, HOSTED_HERE)
    ),
    card("propeller", loads(4, POWER), boosts(0, 2, remove(POWER))),
    card(
        "read_write_share",
        when_any(
            (INSTALLED, TURN_BEGINS),
            may(
                needs(no(has(HOSTED_CARDS, 4))),
                move(1, HAND, ELSEWHERE),
                place(HOSTED_CARDS),
                draw(1),
            ),
        ),
        ability(trash_self, move(hosted(HOSTED_CARDS), ELSEWHERE, DECK)),
    ),
    card("refractor", boosts(1, 3, test=HAS_STEALTH)),
    card(
        "revolver",
        loads(6, POWER),
        breaks(0, 1, "sentry", costs=remove(POWER)),
        breaks(0, 1, "sentry", costs=trash_self, test=no(hosted(POWER))),
    ),
    card("rising_tide", own("strength", cards(is_a("fracter"), area="heap"))),
    card("rook", surcharge(2, REZ, PROTECTING_THIS), REHOSTS),
    card("saci", TROJAN, when_any((only(A_REZ, IS_HOST), only(A_DEREZ, IS_HOST)), gain(3))),
    card("sahasrara", recurring(2, INSTALL, test=IS_PROGRAM)),
    card("sang_kancil", boosts(minus(3, times(2, RUN_EVENT)), 2)),
    card("savoir_faire", ability(once(), pay(2), install(IS_PROGRAM))),
    card(
        "scheherazade",
        when(only(YOU_INSTALL, OTHER, IS_PROGRAM), may(host_it, gain(1))),
        TAKES_ITS_GUESTS,
    ),
    card("self_modifying_code", ability(pay(2), trash_self, install(IS_PROGRAM, zones=DECK))),
    card("sharpshooter", breaks(0, ANY_NUMBER, "destroyer", costs=trash_self)),
    card("shibboleth", own("strength", times(-2, threat(4)))),
    card("slap_vandal", TROJAN, breaks(1, 1, costs=once("encounter"), test=AT_HOST)),
    card("sneakdoor_beta", action(run(when(A_RUN_WOULD_SUCCEED, redirect("hq")), on="archives"))),
    card(
        "snitch", when(only(AN_APPROACH, no(FACEUP)), may(once("run"), say("expose it"), jack_out))
    ),
    card("snowball", when(IT_BREAKS, let(AMOUNT, until("run", others("strength", X, no(OTHER)))))),
    card("stargate", action(once(), run(instead_of_breaching(mill(1, CORP)), on="rd"))),
    card("stowaway", TROJAN, when(only(SUCCESSFUL_RUN, HERE), gain(2))),
    card("study_guide", BUYS_STRENGTH),
    card(
        "surfer",
        ability(
            needs(is_a("barrier")), pay(2), say("swap it with the next ice"), during="encounter"
        ),
    ),
    card(
        "tranquilizer",
        TROJAN,
        when_any(
            (INSTALLED, TURN_BEGINS), place(VIRUS), if_(has(VIRUS, 3), send(HOST, "derezzed"))
        ),
    ),
    card("tremolo", breaks(minus(3, cards(is_a("cybernetic"))), 2, "barrier")),
    card(
        "trope",
        when(TURN_BEGINS, place(POWER)),
        action(remove_self, move(least(hosted(POWER), HEAP_CARDS), DISCARD, DECK)),
    ),
    card("tunnel_vision", when(TURN_BEGINS, identify_mark), breaks(2, 2, test=ON_THE_MARK)),
    card(
        "umbrella",
        breaks(
            2,
            3,
            "code_gate",
            then=(may(draw(1)), offer("draw 1 for the Corp", draw(1, CORP), chooser=CORP)),
            test=cards(is_a("trojan")),
        ),
    ),
    card("unity", boosts(1, ICEBREAKERS)),
    card(
        "utae",
        breaks(X, ANY_NUMBER, "code_gate", costs=once("run")),
        breaks(1, 1, "code_gate", test=VIRTUALS),
    ),
    card(
        "world_tree",
        when(
            first(SUCCESSFUL_RUN),
            may(trash_one("another installed card", OTHER), install(zones=DECK, less=3)),
        ),
    ),
    card(
        "wyrm",
        breaks(3, 1, test=no(ICE_STRENGTH)),
        breaks(
            plus(times(3, X), ICE_STRENGTH),
            ANY_NUMBER,
            then=let(ICE_STRENGTH, strength_until("encounter", negative(X))),
            test=ICE_STRENGTH,
        ),
        # Alone, it serves another breaker or a Parasite.
        ability(
            pay(plus(1, SHORTFALL)),
            let(SHORTFALL, if_(X, until("encounter", others("strength", X, no(OTHER))))),
            strength_until("encounter", -1),
            during="encounter",
        ),
    ),
    card("zu_13_key_master", CLOUD),
    *no_counters("sipa"),
]
