"""Resources."""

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
    bypass,
    charge,
    choose,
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
    lose,
    may,
    may_choose,
    mill,
    move,
    needs,
    offer,
    once,
    option,
    pay,
    pick,
    place,
    play,
    prevent,
    put_back,
    redirect,
    remove,
    remove_self,
    repeat,
    rez,
    run,
    sabotage,
    say,
    send,
    shuffle_in,
    skip_breach,
    spend_a_tag,
    spend_clicks,
    tag,
    take,
    trash_one,
    trash_self,
    untag,
    until,
    up_to,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_BREACH,
    A_BREAK,
    A_REZ,
    A_SCORE,
    A_SCORE_OR_STEAL,
    A_STEAL,
    A_SUBROUTINE,
    A_TAG,
    A_TAG_REMOVED,
    ACTIONS_END,
    AN_ENCOUNTER,
    AN_INSTALL,
    ANY_TURN_ENDS,
    COUNTERS_CHANGED,
    DAMAGE_IS_DUE,
    HOSTED_CREDITS_SPENT,
    INSTALLED,
    RUN_BEGINS,
    RUN_ENDS,
    RUNNER_STEALS_OR_TRASHES,
    SUCCESSFUL_RUN,
    TAGS_ARE_DUE,
    TRASHED,
    TRASHED_BY_ACTION,
    TURN_BEGINS,
    TURN_ENDS,
    UNINSTALLED,
    UNSUCCESSFUL_RUN,
    YOU_ACT,
    YOU_FORFEIT,
    YOU_INSTALL,
    YOU_PLAY,
    YOU_USE,
    YOU_WOULD_PAY,
    first,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    INSTALL,
    NON_AI_BREAKER,
    PLAY,
    REZ,
    TRASH,
    USE,
    ability,
    action,
    breaks,
    by_hand,
    card,
    costs_less,
    gives_sub,
    loads,
    no_counters,
    on_success,
    others,
    pays_for,
    players,
    powered,
    recurring,
    strength_until,
    surcharge,
    trash_when_empty,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    CORP,
    CORP_CREDITS,
    CORP_TYPES,
    CREDITS,
    FACEDOWN_IN_ARCHIVES,
    GEAR,
    GRIP,
    HAND_SIZE,
    HOSTED_CARDS,
    HOSTED_HERE,
    IN_ATTACKED_SERVER,
    IS_FACED,
    IS_ICE,
    IS_PROGRAM,
    ITS_COST,
    ITS_STRENGTH,
    LINK,
    MAYBE_FACEDOWN_IN_ARCHIVES,
    ON_THE_MARK,
    OTHER,
    POWER,
    RUNNING,
    SAME_TITLE,
    SELF,
    SUCCESSFUL,
    TAGS,
    THAT,
    VIRUS,
    WILL_BREACH,
    YOUR_TURN,
    YOURS,
    X,
    at,
    at_least,
    at_most,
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
    used,
)

COMPANION = when(TURN_BEGINS, place(CREDITS)), when(A_STEAL, place(CREDITS))
OVERFED = only(TURN_ENDS, has(CREDITS, 3))
MARKS = when(TURN_BEGINS, identify_mark)
HOSTS_A_CARD = action(move(1, HAND, ELSEWHERE), place(HOSTED_CARDS))
TRASHED_IF_TAGGED = when(A_TAG, trash_self), when(only(INSTALLED, TAGS), trash_self)
UNIQUE_FRIEND = both(of(THAT, "unique"), is_a("companion", "connection"))
INSTALLED_THIS_TURN = of(THAT, "installed_this_turn")
# Players often enter the forfeit before the ability that it pays for.
FORFEITED_AHEAD = minus(happened(YOU_FORFEIT), happened(only(YOU_USE, SAME_TITLE)))
INFECTED = both(YOURS, of(THAT, VIRUS))
TWO_VIRUS_COUNTERS = either(
    at_least(cards(INFECTED), 2), cards(YOURS, at_least(of(THAT, VIRUS), 2))
)
CHARGEABLE = both(YOURS, of(THAT, POWER))

SHARD = by_hand(
    "It can be installed for nothing during a run.", runner="clicks credits", price=True
)
AT_THE_FIRST_ICE = both(
    IS_FACED, happened(AN_ENCOUNTER, "encounter"), equal(happened(AN_ENCOUNTER), 1)
)
FIRST_ICE_THIS_TURN = either(no(happened(AN_ENCOUNTER)), AT_THE_FIRST_ICE)

CARDS = [
    card(
        "aesops_pawnshop",
        when(TURN_BEGINS, may(trash_one("another installed card", OTHER), gain(3))),
    ),
    card("always_be_running", breaks(0, 1, costs=(once(), spend_clicks(2)), interface=False)),
    card(
        "amelia_earhart",
        when(
            only(RUN_ENDS, at("hq", "rd"), happened(A_BREACH, "run")),
            may(say("3 or more cards were accessed"), place(POWER)),
        ),
        when(TURN_BEGINS, may(remove(POWER, 3), trash_self, lose(10, CORP))),
    ),
    card("armitage_codebusting", loads(12), trash_when_empty, action(take(2))),
    card(
        "arruaceiras_crew",
        ability(once(), tag(), strength_until("encounter", -2), during="encounter"),
        ability(
            needs(at_most(ITS_STRENGTH, 0)),
            pay(2),
            trash_self,
            send(THAT, DISCARD),
            during="encounter",
        ),
    ),
    card(
        "asmund_pudlat",
        # Two until the Runner says, so that an open question doesn't have him trashed.
        when(
            INSTALLED,
            place(HOSTED_CARDS, 2),
            choose(
                option("2 cards", move(2, DECK, ELSEWHERE)),
                option("1 card", move(1, DECK, ELSEWHERE), remove(HOSTED_CARDS)),
                option("None", remove(HOSTED_CARDS, 2)),
                question="How many were found?",
            ),
        ),
        when(
            TURN_BEGINS,
            may(remove(HOSTED_CARDS), move(1, ELSEWHERE, HAND)),
            if_(no(hosted(HOSTED_CARDS)), trash_self),
        ),
    ),
    card("avgustina_ivanovskaya", when(first(YOU_INSTALL, is_a("virus")), sabotage(1))),
    card("backstitching", MARKS, when(only(AN_ENCOUNTER, ON_THE_MARK), may(trash_self, bypass))),
    card(
        "baklan_bochkin",
        when(first(AN_ENCOUNTER, each="run"), place(POWER)),
        ability(
            # The button shows as the ice is approached, before the run's counter is placed.
            needs(at_most(ITS_STRENGTH, plus(hosted(POWER), no(happened(AN_ENCOUNTER, "run"))))),
            trash_self,
            send(THAT, "derezzed"),
            tag(),
            during="encounter",
        ),
    ),
    card(
        "bank_job",
        loads(8),
        trash_when_empty,
        when(only(SUCCESSFUL_RUN, at("remote")), up_to(hosted(CREDITS), skip_breach, take(X))),
    ),
    card("beatriz_friere_gonzalez", action(run(on_success(redirect("rd")), on="hq"), clicks=2)),
    card(
        "cacophony",
        when(first(RUNNER_STEALS_OR_TRASHES), place(POWER)),
        when(ACTIONS_END, offer("−2 power counters, sabotage 3", remove(POWER, 2), sabotage(3))),
    ),
    card("climactic_showdown", when(TURN_BEGINS, remove_self, say("choose a server with ice"))),
    card("cookbook", when(only(YOU_INSTALL, is_a("virus")), may(place(VIRUS, 1, THAT)))),
    card(
        "crash_space",
        recurring(2, "remove_tag"),
        when(only(DAMAGE_IS_DUE, how(MEAT)), may(trash_self, prevent(3))),
    ),
    card("cybertrooper_talut", when(only(YOU_INSTALL, NON_AI_BREAKER), strength_until("turn", 2))),
    card("daeg_first_net_cat", when(A_SCORE_OR_STEAL, charge)),
    card(
        "data_dealer",
        action(
            needs(either(FORFEITED_AHEAD, cards(area="stolen"))),
            if_(no(FORFEITED_AHEAD), pick(1, send(THAT, "forfeited"), area="stolen")),
            gain(9),
        ),
    ),
    card("ddos", ability(trash_self, say("the outermost ice can't be rezzed"))),
    card(
        "debbie_downtown_moreira",
        when(only(INSTALLED, threat(4)), place(CREDITS, 2)),
        when(only(YOU_PLAY, is_a("run")), place(CREDITS)),
        action(run(pays_for())),
    ),
    card("decoy", when(TAGS_ARE_DUE, may(trash_self, prevent(1)))),
    card(
        "dreamnet",
        when(
            first(SUCCESSFUL_RUN),
            draw(1),
            if_(either(is_a("digital", who="identity"), at_least(LINK, 2)), gain(1)),
        ),
    ),
    card("earthrise_hotel", powered(3), when(TURN_BEGINS, draw(2), remove(POWER))),
    card(
        "environmental_testing",
        when(only(YOU_INSTALL, GEAR), place(POWER)),
        when(only(COUNTERS_CHANGED, has(POWER, 4)), trash_self, gain(9)),
    ),
    card("eru_ayase_pessoa", action(once(), tag(), run(on_success(redirect("rd")), on="archives"))),
    card(
        "fencer_fueno",
        COMPANION,
        pays_for(test=SUCCESSFUL),
        when(OVERFED, choose(pay(1), trash_self)),
    ),
    card(
        "fransofia_ward",
        surcharge(1, REZ, IS_ICE),
        when(AN_ENCOUNTER, may(needs(at_least(CORP_CREDITS, 15)), trash_self, bypass)),
    ),
    card(
        "friend_of_a_friend",
        action(trash_self, gain(5), untag()),
        action(needs(no(TAGS)), trash_self, gain(9), tag()),
    ),
    card("ghost_runner", loads(3), trash_when_empty, pays_for(test=RUNNING)),
    card(
        "hackerspace",
        when(
            only(YOU_WOULD_PAY, how(INSTALL), is_a("resource"), UNIQUE_FRIEND),
            may(host_it, prevent(1)),
        ),
        players(
            "hand_size",
            times(
                2, both(*(cards(HOSTED_HERE, is_a(kind)) for kind in ("companion", "connection")))
            ),
        ),
    ),
    card("hades_shard", SHARD, ability(trash_self, say("breach Archives"), access_in("archives"))),
    card(
        "hannah_wheels_pilintra",
        action(once(), gain_clicks(1), run(when(UNSUCCESSFUL_RUN, tag()), on="remote")),
        action(trash_self, gain_clicks(2), untag()),
    ),
    card("human_first", when(A_SCORE_OR_STEAL, gain(of(THAT, "worth")))),
    card(
        "ice_analyzer",
        when(only(A_REZ, IS_ICE), place(CREDITS)),
        pays_for(INSTALL, test=IS_PROGRAM),
    ),
    card("ice_carver", others("strength", -1, IS_ICE, IN_ATTACKED_SERVER)),
    card(
        "info_bounty",
        MARKS,
        when(
            first(RUN_ENDS, at("mark")),
            # A run that breaches R&D in place of another server was never on R&D.
            if_(
                both(
                    happened(A_BREACH, "run"),
                    no(happened(only(SUCCESSFUL_RUN, no(at("mark"))), "run")),
                ),
                gain(2),
            ),
        ),
    ),
    card(
        "john_masanori", when(first(SUCCESSFUL_RUN), draw(1)), when(first(UNSUCCESSFUL_RUN), tag())
    ),
    card(
        "juli_moreira_lee",
        powered(4),
        when(first(YOU_ACT, how("ability"), is_a("resource")), gain_clicks(1), remove(POWER)),
    ),
    card(
        "kati_jones",
        action(once(), place(CREDITS, 3)),
        action(once(), needs(hosted(CREDITS)), take()),
    ),
    card(
        "knickknack_obrian",
        when(
            first(RUN_BEGINS),
            pick(both(YOURS, OTHER), send(THAT, DISCARD), gain(ITS_COST), draw(1), optional=True),
        ),
    ),
    card(
        "lago_paranoa_shelter",
        when(
            first(AN_INSTALL, of(THAT, "in_root")),
            offer("trash the top card, draw 1", mill(1), draw(1)),
        ),
    ),
    card(
        "light_the_fire",
        action(
            trash_self,
            damage(CORE, 1),
            run(
                others("blank", 1, of(THAT, "in_root"), IN_ATTACKED_SERVER),
                on_success(
                    each(both(of(THAT, "in_root"), IN_ATTACKED_SERVER), send(THAT, DISCARD))
                ),
                on="remote",
            ),
        ),
    ),
    card(
        "london_library",
        when(TURN_ENDS, each(HOSTED_HERE, send(THAT, DISCARD))),
        action(install(IS_PROGRAM, host_it, less=FREE)),
        action(needs(cards(HOSTED_HERE)), pick(HOSTED_HERE, send(THAT, HAND))),
    ),
    card("manuel_lattes_de_moura", when(only(TRASHED_BY_ACTION, threat(3)), discard(1, CORP))),
    card("mr_li", action(draw(2), put_back(1))),
    card(
        "muertos_gang_member",
        when(INSTALLED, say("the Corp derezzes a card")),
        when(UNINSTALLED, may(rez(less=FREE), chooser=CORP)),
        ability(trash_self, draw(1)),
    ),
    card("mystic_maemi", COMPANION, pays_for(PLAY), when(OVERFED, choose(discard(1), trash_self))),
    card(
        "nurse_hanh",
        when(
            only(A_BREACH, at("archives")),
            if_(
                at_least(FACEDOWN_IN_ARCHIVES, 2),
                draw(2),
                otherwise=if_(
                    at_least(MAYBE_FACEDOWN_IN_ARCHIVES, 2),
                    ask("Were 2 or more facedown?", draw(2)),
                ),
            ),
        ),
    ),
    card(
        "open_market",
        loads(6),
        trash_when_empty,
        pays_for(INSTALL, test=is_a("connection", "job")),
        when(TURN_BEGINS, take(1)),
    ),
    card(
        "paladin_poemu",
        COMPANION,
        pays_for(INSTALL, test=no(is_a("connection"))),
        when(OVERFED, say("trash an installed card")),
    ),
    card(
        "paules_cafe",
        HOSTS_A_CARD,
        ability(
            remove(HOSTED_CARDS),
            pay(1),
            install(
                zones=ELSEWHERE,
                less=times(
                    both(YOUR_TURN, no(used())), cards(of(THAT, "unique"), is_a("connection"))
                ),
            ),
            once(),
        ),
    ),
    card(
        "penumbral_toolkit",
        costs_less(times(2, both(happened(only(SUCCESSFUL_RUN, at("hq"))))), INSTALL),
        loads(4),
        trash_when_empty,
        pays_for(test=RUNNING),
    ),
    card(
        "personal_workshop",
        HOSTS_A_CARD,
        when(only(TURN_BEGINS, hosted(HOSTED_CARDS)), say("remove a counter from a hosted card")),
        ability(needs(hosted(HOSTED_CARDS)), pay(1), say("remove a counter from a hosted card")),
        ability(
            say("its last counter is gone"),
            remove(HOSTED_CARDS),
            install(GEAR, zones=ELSEWHERE, less=FREE),
        ),
    ),
    card("rachel_beckman", players("clicks_a_turn", 1), TRASHED_IF_TAGGED),
    card(
        "red_team",
        loads(12),
        trash_when_empty,
        action(run(on_success(take(3)), on=("hq", "rd", "archives"))),
    ),
    card("rolodex", when(only(TRASHED, how("installed")), mill(3))),
    card("sacrificial_construct", ability(trash_self, say("prevent a trash"))),
    card("safety_first", when(TURN_ENDS, if_(minus(HAND_SIZE, GRIP), draw(1)))),
    card("same_old_thing", action(trash_self, play(zones=DISCARD), clicks=2)),
    card("scrubber", recurring(2, TRASH)),
    card(
        "security_testing",
        when(TURN_BEGINS, choose_server(optional=True)),
        when(first(SUCCESSFUL_RUN, at("chosen")), if_(WILL_BREACH, skip_breach, gain(2))),
    ),
    card(
        "side_hustle",
        loads(1),
        when(RUN_BEGINS, place(CREDITS)),
        when(only(COUNTERS_CHANGED, has(CREDITS, 6)), take(), trash_self, draw(1)),
    ),
    card("stick_and_poke", gives_sub(FIRST_ICE_THIS_TURN, damage(NET, 1), draw(1), first=True)),
    card(
        "stoneship_chart_room",
        ability(trash_self, draw(2)),
        ability(needs(cards(CHARGEABLE)), trash_self, pick(CHARGEABLE, place(POWER, 1, THAT))),
    ),
    card(
        "street_peddler",
        when(INSTALLED, move(3, DECK, ELSEWHERE)),
        ability(trash_self, move(2, ELSEWHERE, DISCARD), install(zones=ELSEWHERE, less=1)),
    ),
    card("symmetrical_visage", when(first(YOU_ACT, how("draw")), gain(1))),
    card(
        "technical_writer",
        when(only(YOU_INSTALL, GEAR), place(CREDITS)),
        action(take(), trash_self),
    ),
    card("the_artist", action(once(), gain(2)), action(once(key=1), install(GEAR, less=1))),
    card(
        "the_back",
        *(
            when(only(use, RUNNING, no(used())), once(), place(POWER))
            for use in (
                only(YOU_USE, is_a("hardware")),
                only(HOSTED_CREDITS_SPENT, is_a("hardware")),
                only(A_BREAK, is_a("hardware", who="user")),
            )
        ),
        action(remove_self, shuffle_in(times(2, hosted(POWER)))),
    ),
    card("the_class_act", when(only(ANY_TURN_ENDS, of(SELF, "installed_this_turn")), draw(4))),
    card(
        "the_nihilist",
        when(first(YOU_INSTALL, is_a("virus")), place(VIRUS, 2)),
        when(
            TURN_BEGINS,
            offer(
                "−2 virus counters: draw 2, unless the Corp trashes from R&D",
                needs(TWO_VIRUS_COUNTERS),
                repeat(2, pick(INFECTED, remove(VIRUS, 1, THAT))),
                choose(draw(2), mill(1, CORP), chooser=CORP),
            ),
        ),
    ),
    card(
        "the_supplier",
        HOSTS_A_CARD,
        when(TURN_BEGINS, may(remove(HOSTED_CARDS), install(zones=ELSEWHERE, less=2))),
    ),
    card(
        "the_twinning",
        when(
            first(HOSTED_CREDITS_SPENT, YOURS, no(is_a("event", "runner_identity"))), place(POWER)
        ),
        when(
            only(A_BREACH, at("hq", "rd")),
            up_to(2, remove(POWER, X), question="How many more accesses?"),
        ),
    ),
    card(
        "tri_maf_contact",
        action(once(), gain(2)),
        when(only(TRASHED, how("installed")), damage(MEAT, 3)),
    ),
    card(
        "trickster_taka",
        COMPANION,
        pays_for(USE, test=both(RUNNING, IS_PROGRAM)),
        when(OVERFED, choose(tag(), trash_self)),
    ),
    card(
        "tsakhia_bankhar_gantulga",
        when(TURN_BEGINS, choose_server(optional=True)),
        when(
            first(AN_ENCOUNTER, at("chosen")),
            until("encounter", when(A_SUBROUTINE, prevent(), damage(NET, 1))),
        ),
    ),
    card(
        "underdome_irregulars",
        when(
            ACTIONS_END,
            if_(happened(only(A_REZ, IS_ICE)), choose(draw(2), spend_a_tag), otherwise=trash_self),
        ),
    ),
    card(
        "urban_art_vernissage",
        when(
            TURN_BEGINS,
            pick(
                both(is_a("trojan"), no(is_a("virus"))),
                send(THAT, HAND),
                place(CREDITS, 2),
                optional=True,
            ),
        ),
        pays_for(INSTALL),
    ),
    card("utopia_shard", SHARD, ability(trash_self, discard(2, CORP))),
    card(
        "valentina_ferreira_carvalho",
        when(only(A_TAG_REMOVED, no(is_a(*CORP_TYPES))), gain(1)),
        when(only(INSTALLED, threat(3), YOUR_TURN), may_choose(spend_a_tag, gain(2))),
    ),
    card("verbal_plasticity", when(first(YOU_ACT, how("draw")), draw(1))),
    card(
        "whistleblower",
        on_success(
            may(trash_self, say("name an agenda"), until("run", players("steals_for_nothing", 1)))
        ),
    ),
    card(
        "word_on_the_street",
        when(
            A_SCORE,
            if_(
                INSTALLED_THIS_TURN,
                send(SELF, "scored"),
                otherwise=all_of(trash_self, gain(4), draw(1)),
            ),
        ),
    ),
    card("xanadu", surcharge(1, REZ, IS_ICE)),
    card(
        "zona_sul_shipping",
        when(TURN_BEGINS, place(CREDITS)),
        action(needs(hosted(CREDITS)), take()),
        TRASHED_IF_TAGGED,
    ),
    *no_counters("neutralize_all_threats pretty_mary_da_silva"),
]
