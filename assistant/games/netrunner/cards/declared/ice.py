"""Ice. Regular subroutines are read from the text."""

from assistant.games.netrunner.cards.script import Effect, Moment, Option, Permit, Rule, Value
from assistant.games.netrunner.cards.vocabulary.effects import (
    CORE,
    DECK,
    DISCARD,
    FREE,
    HAND,
    MEAT,
    NET,
    access_in,
    advance,
    all_of,
    ask,
    back_to_outermost,
    bad_publicity,
    choose,
    claim_forfeit,
    clicks_next_turn,
    damage,
    derez_self,
    discard,
    draw,
    encounter_it,
    end_run,
    forfeit_one,
    gain,
    has,
    host_it,
    if_,
    if_able,
    install,
    let,
    lose,
    lose_clicks,
    may,
    may_choose,
    mill,
    move,
    needs,
    number,
    offer,
    once,
    option,
    pay,
    pick,
    place,
    prevent,
    psi,
    purge,
    put_back,
    recover,
    redirect,
    remove,
    reveal,
    rez,
    say,
    search,
    send,
    spend_a_tag,
    spend_clicks,
    swap_with_hidden,
    tag,
    trace,
    trash_one,
    trash_self,
    unless,
    until,
    up_to,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_BREAK,
    A_BYPASS,
    A_FULL_BREAK,
    A_REZ,
    A_SCORE_OR_STEAL,
    A_SUBROUTINE,
    ACCESSED_OUTSIDE_ARCHIVES,
    AN_ENCOUNTER,
    AN_ENCOUNTER_ENDS,
    ANY_TURN_ENDS,
    BROKEN,
    BYPASSED,
    ENCOUNTER_OVER,
    ENCOUNTERED,
    EXPENDED,
    FULLY_BROKEN,
    ITS_PRICE_IS_DUE,
    PASSED,
    REZZED,
    REZZED_IN_A_RUN,
    TURN_BEGINS,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    ETR,
    REZ,
    ability,
    action,
    bioroid,
    breaks,
    by_hand,
    card,
    costs_less,
    loads,
    no_counters,
    on_success,
    others,
    own,
    strength_until,
    sub,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ADVANCEABLE,
    ADVANCEMENT,
    ADVANCEMENTS,
    AMOUNT,
    CORP,
    CORP_CREDITS,
    CORP_POINTS,
    CREDITS,
    FACEUP,
    FORFEITED_ALREADY,
    GRIP,
    HEAP_CARDS,
    HERE,
    HOSTED_HERE,
    HQ_CARDS,
    ICEBREAKERS,
    IS_ICE,
    IS_TARGET,
    OTHER,
    POWER,
    PROTECTING_THIS,
    RUN_IS_ENDING,
    RUNNER,
    RUNNER_CREDITS,
    RUNNING,
    SELF,
    TAGS,
    TYPES_IN_ARCHIVES,
    UNUSED_MEMORY,
    VIRUS,
    X,
    at,
    at_least,
    at_most,
    both,
    cards,
    divided,
    either,
    happened,
    hosted,
    how,
    is_a,
    minus,
    negative,
    no,
    of,
    plus,
    threat,
    times,
    total,
    used,
)

HARMONIC = cards(FACEUP, is_a("harmonic"))
ADVANCED_THRICE = has(ADVANCEMENT, 3)
STRONGER_WHEN_ADVANCED = own("strength", ADVANCEMENTS)
TRASH_A_PROGRAM = sub(say("trash a program"))
TRASH_A_CARD = sub(say("trash an installed card"))
BACK_TO_THE_GRIP = say("an installed card goes back to the grip")
INSTALL_FROM_HQ_OR_ARCHIVES = sub(may(install(zones=(HAND, DISCARD))))
PAID_IN_BAD_PUBLICITY_OR_A_TAG = when(REZZED, choose(bad_publicity(), spend_a_tag))
LOOKS = sub(say("look at R&D"))
MAY_PAY_IN_FULL = at_least(plus(CORP_CREDITS, total(CREDITS)), AMOUNT)
NOT_FROM_EMPTY_ARCHIVES = needs(HEAP_CARDS)
ARCHIVES_TO_RD = all_of(NOT_FROM_EMPTY_ARCHIVES, move(1, DISCARD, DECK))
# Players may pass ice without entering how, and then only they know what they broke.
NOTHING_WAS_ENTERED = no(
    either(*(happened(moment, "encounter") for moment in (A_BREAK, A_SUBROUTINE, A_BYPASS)))
)


def toll(credits: int, outcome: Effect = end_run) -> Rule:
    return sub(unless(outcome, pay(credits, RUNNER)))


def stronger(by: int, test: Value) -> Rule:
    return own("strength", times(by, both(test)))


def must_pay(credits: int) -> Effect:
    return if_able(pay(credits, RUNNER), otherwise=end_run)


def fire_other(*tests: Value) -> Rule:
    return sub(Permit("fire", CORP, both(OTHER, *tests)))


def unless_broken(broken: Moment, question: str, outcome: Effect) -> Effect:
    """For the end of an encounter."""
    return if_(
        NOTHING_WAS_ENTERED,
        ask(question, otherwise=outcome),
        otherwise=if_(no(happened(broken, "encounter")), outcome),
    )


def shuffles_in(from_hq: int, from_archives: int) -> Option:
    counts = ((from_hq, "HQ"), (from_archives, "Archives"))
    return option(
        "shuffle in " + " and ".join(f"{count} from {zone}" for count, zone in counts if count),
        needs(at_least(HEAP_CARDS, from_archives)),
        put_back(from_hq),
        move(from_archives, DISCARD, DECK),
        reveal,
    )


CARDS = [
    card(
        "ablative_barrier",
        when(only(REZZED_IN_A_RUN, threat(3)), may(install(zones=(HAND, DISCARD)))),
    ),
    card("akhet", stronger(3, ADVANCED_THRICE), sub(gain(1), advance(1)), ETR),
    card("anemone", when(REZZED_IN_A_RUN, may(discard(1), damage(NET, 2)))),
    card(
        "ansel_1_0", TRASH_A_CARD, INSTALL_FROM_HQ_OR_ARCHIVES, sub(say("no stealing or trashing"))
    ),
    card(
        "ansel_2_0",
        TRASH_A_CARD,
        sub(say("remove a card in the heap")),
        INSTALL_FROM_HQ_OR_ARCHIVES,
        ETR,
    ),
    card("anvil", sub(gain(1), lose(1, RUNNER)), TRASH_A_CARD),
    card(
        "archangel",
        when(ACCESSED_OUTSIDE_ARCHIVES, may(pay(3), encounter_it)),
        sub(trace(6, BACK_TO_THE_GRIP)),
    ),
    card("archer", when(REZZED, forfeit_one)),
    card("architect", sub(may(install(zones=DECK, less=FREE))), INSTALL_FROM_HQ_OR_ARCHIVES),
    card("ashigaru", sub(end_run, count=HQ_CARDS)),
    card(
        "attini",
        sub(
            if_(threat(3), damage(NET, 1), otherwise=unless(damage(NET, 1), pay(2, RUNNER))),
            count=3,
        ),
    ),
    card("ballista", sub(choose(say("trash a program"), end_run))),
    card("bathynomus", stronger(3, of(SELF, "archives"))),
    card(
        "biawak",
        when(
            only(ITS_PRICE_IS_DUE, how(REZ)),
            if_(
                FORFEITED_ALREADY,
                claim_forfeit,
                prevent(10),
                # A question, so that the Corp is not accused while nobody has said.
                otherwise=choose(
                    option("forfeit an agenda", needs(cards(area="scored")), prevent(10), once()),
                    option("pay in full", needs(MAY_PAY_IN_FULL)),
                ),
            ),
        ),
        when(only(REZZED, used()), forfeit_one),
        sub(choose(say("trash a program"), end_run)),
        sub(choose(say("trash a resource"), end_run)),
        ETR,
    ),
    card(
        "boto", stronger(2, threat(4)), sub(damage(NET, 2)), sub(may(discard(1), end_run), count=2)
    ),
    card(
        "bran_1_0",
        sub(may(install(IS_ICE, zones=(HAND, DISCARD), less=FREE, inward=True))),
        ETR,
        ETR,
    ),
    card("capacitor", stronger(2, TAGS), sub(gain(TAGS)), ETR),
    card("cell_portal", sub(derez_self, back_to_outermost)),
    card(
        "checkpoint",
        when(REZZED, bad_publicity()),
        sub(
            trace(
                5,
                say("3 meat damage if the run succeeds"),
                until("run", on_success(damage(MEAT, 3))),
            )
        ),
    ),
    card("chimera", own("every_subtype", 1), when(ANY_TURN_ENDS, derez_self)),
    card(
        "chum",
        sub(
            say("the next ice gets +2 strength, and hurts unless it is fully broken"),
            until(
                "run",
                when(
                    only(AN_ENCOUNTER, OTHER),
                    if_(
                        no(used("run")),
                        once("run"),
                        strength_until("encounter", 2),
                        until(
                            "encounter",
                            when(
                                AN_ENCOUNTER_ENDS,
                                unless_broken(
                                    A_FULL_BREAK, "Was the next ice fully broken?", damage(NET, 3)
                                ),
                            ),
                        ),
                    ),
                ),
            ),
        ),
    ),
    card("clairvoyant_monitor", sub(psi(advance(1), end_run))),
    card(
        "cloud_eater",
        when(
            only(ENCOUNTER_OVER, happened(REZZED)),
            unless(say("the Corp trashes an installed card"), tag(2), damage(NET, 3)),
        ),
        TRASH_A_CARD,
        sub(tag(2)),
        sub(damage(NET, 3)),
    ),
    card(
        "colossus",
        STRONGER_WHEN_ADVANCED,
        sub(tag(plus(1, ADVANCED_THRICE))),
        sub(say("trash a program"), if_(ADVANCED_THRICE, say("trash a resource"))),
    ),
    card("congratulations", when(only(PASSED, how("rezzed")), gain(1))),
    card("cortex_lock", sub(damage(NET, UNUSED_MEMORY))),
    card("crick", stronger(3, of(SELF, "archives")), sub(install(zones=DISCARD))),
    card("curtain_wall", stronger(4, of(SELF, "outermost"))),
    card("data_hound", sub(trace(2, mill(1, RUNNER)))),
    card("data_raven", when(ENCOUNTERED, unless(end_run, tag())), ability(remove(POWER), tag())),
    card("datapike", sub(must_pay(2)), ETR),
    card(
        "descent",
        when(
            EXPENDED,
            draw(1),
            may_choose(
                *(shuffles_in(*counts) for counts in ((1, 0), (2, 0), (1, 1), (0, 1), (0, 2)))
            ),
        ),
        when(TURN_BEGINS, may(send(SELF, HAND))),
    ),
    card("diviner", sub(damage(NET, 1), offer("end the run, for an odd cost", end_run))),
    card(
        "doomscroll", sub(tag()), sub(damage(NET, 1)), sub(if_(at_least(TAGS, 2), damage(NET, 2)))
    ),
    card(
        "draco",
        when(REZZED, up_to(CORP_CREDITS, pay(X), place(POWER, X))),
        own("strength", hosted(POWER)),
    ),
    card(
        "drafter",
        sub(offer("take a card from Archives", NOT_FROM_EMPTY_ARCHIVES, recover())),
        sub(may(install(zones=(HAND, DISCARD), less=FREE))),
    ),
    card(
        "echo", when(only(A_REZ, is_a("harmonic")), place(POWER)), sub(end_run, count=hosted(POWER))
    ),
    card(
        "empiricist",
        sub(draw(1), offer("put a card back on R&D", put_back(1))),
        sub(damage(NET, 1), tag()),
        sub(damage(NET, 2)),
    ),
    card(
        "engram_flush",
        sub(
            say("reveal the grip"),
            reveal,
            offer("trash a card of the chosen type", discard(1, RUNNER)),
            count=2,
        ),
    ),
    card(
        "envelopment",
        loads(4, POWER),
        when(TURN_BEGINS, remove(POWER)),
        sub(end_run, count=hosted(POWER)),
        sub(trash_self),
    ),
    card("errand_boy", sub(choose(gain(1), draw(1)), count=3)),
    card(
        "event_horizon",
        ability(needs(HERE), trash_self, end_run, during="run"),
        toll(3, say("the Corp trashes a program")),
        toll(3),
    ),
    card(
        "ezam",
        action(say("swap it with other ice")),
        LOOKS,
        sub(until("run", others("strength", 1, IS_ICE))),
    ),
    card("f2p", breaks(2, 1, interface=False, test=no(TAGS)), sub(BACK_TO_THE_GRIP), sub(tag())),
    card("flare", sub(trace(6, say("trash hardware"), damage(MEAT, 2), end_run))),
    card("funhouse", when(ENCOUNTERED, unless(end_run, tag())), toll(4, tag())),
    card("gold_farmer", when(BROKEN, lose(AMOUNT, RUNNER))),
    card("grubber", when(only(REZZED, no(of(SELF, "remote"))), bad_publicity())),
    card("guard", own("cannot_bypass", 1)),
    card("hafrun", when(REZZED_IN_A_RUN, may(discard(1), say("a card can't break")))),
    card("hagen", own("strength", negative(ICEBREAKERS)), TRASH_A_PROGRAM, ETR),
    card("hammer", sub(tag()), sub(say("trash a resource or hardware")), TRASH_A_PROGRAM),
    card("himitsu_bako", ability(pay(1), send(SELF, HAND))),
    card("hive", sub(end_run, count=minus(5, CORP_POINTS))),
    card(
        "hortum",
        sub(gain(plus(1, times(3, ADVANCED_THRICE)))),
        sub(
            if_(ADVANCED_THRICE, number(0, 2, search(X), question="How many cards were found?")),
            end_run,
        ),
    ),
    card("inazuma", sub(say("the next ice can't be broken")), sub(say("no jacking out"))),
    card("iq", own(REZ, HQ_CARDS), own("strength", HQ_CARDS)),
    card("ivik", costs_less(cards(FACEUP, is_a("code_gate")), REZ)),
    card(
        "jaguarundi",
        when(only(ENCOUNTERED, threat(4)), unless(tag(), spend_clicks(1))),
        sub(tag()),
        sub(if_(TAGS, damage(CORE, 1))),
    ),
    card("karuna", sub(damage(NET, 2), say("the Runner may jack out")), sub(damage(NET, 2))),
    card(
        "klevetnik",
        when(
            REZZED_IN_A_RUN,
            may(
                gain(2, RUNNER),
                pick(is_a("resource"), until("next_turn_ends", others("blank", 1, IS_TARGET))),
            ),
        ),
    ),
    card(
        "knowledge_seeker",
        when(only(ENCOUNTER_OVER, has(VIRUS, 3)), purge, derez_self),
        sub(place(VIRUS)),
        LOOKS,
        ETR,
    ),
    card("komainu", sub(damage(NET, 1), count=GRIP)),
    card(
        "konjin",
        when(ENCOUNTERED, psi(pick(both(OTHER, IS_ICE, FACEUP), encounter_it, optional=True))),
    ),
    card(
        "lamplighter",
        when(only(A_SCORE_OR_STEAL, HERE), trash_self),
        toll(3, tag()),
        sub(if_(TAGS, end_run)),
    ),
    card(
        "lethe",
        when(BYPASSED, tag()),
        when(FULLY_BROKEN, tag()),
        sub(offer("put a card from Archives into R&D", ARCHIVES_TO_RD)),
        sub(BACK_TO_THE_GRIP),
    ),
    card(
        "lionsmane",
        sub(damage(NET, 2)),
        toll(3, damage(NET, 2)),
        sub(choose(option("jack out", end_run), damage(NET, 2), chooser=RUNNER)),
    ),
    card(
        "logjam",
        STRONGER_WHEN_ADVANCED,
        when(REZZED, place(ADVANCEMENT, plus(1, TYPES_IN_ARCHIVES))),
    ),
    card(
        "loot_box",
        toll(2),
        sub(
            reveal,
            move(1, DECK, HAND, RUNNER),
            number(0, 15, gain(X), question="What does the card cost?"),
            trash_self,
        ),
    ),
    card("lotus_field", own("cannot_weaken", 1)),
    card(
        "lycian_multi_munition",
        own("every_subtype", 1),
        when(ANY_TURN_ENDS, derez_self),
        sub(say("as a code gate"), ask("Is it a code gate?", lose_clicks(1), lose(1, RUNNER))),
        TRASH_A_PROGRAM,
        sub(say("as a barrier"), ask("Is it a barrier?", gain(1), end_run)),
    ),
    card("m_i_c", ability(needs(HERE), trash_self, unless(end_run, spend_clicks(1)), during="run")),
    card(
        "magnet",
        when(REZZED, pick(both(is_a("trojan"), FACEUP), host_it)),
        others("blank", 1, HOSTED_HERE),
    ),
    card("matrix_analyzer", when(ENCOUNTERED, may(pay(1), advance(1, ADVANCEABLE)))),
    card("meru_mati", stronger(3, of(SELF, "hq"))),
    card("mestnichestvo", when(ENCOUNTERED, may(remove(ADVANCEMENT), lose(3, RUNNER)))),
    card(
        "mother_goddess",
        *(
            own(f"gains_{kind}", cards(OTHER, FACEUP, is_a(kind)))
            for kind in ("barrier", "code_gate", "sentry")
        ),
    ),
    card(
        "mycoweb",
        sub(may(install(IS_ICE, zones=DISCARD, less=FREE))),
        sub(may(rez(IS_ICE, less=2))),
        fire_other(is_a("sentry")),
        fire_other(is_a("code_gate")),
    ),
    card(
        "n_pot",
        breaks(3, 1, interface=False),
        ETR,
        sub(if_(threat(2), end_run)),
        sub(if_(threat(4), end_run)),
    ),
    card("negotiator", breaks(2, 1, interface=False)),
    card("orion", costs_less(times(3, ADVANCEMENTS), REZ), TRASH_A_PROGRAM, fire_other(), ETR),
    card("palisade", stronger(2, of(SELF, "remote"))),
    card("paper_wall", when(FULLY_BROKEN, trash_self)),
    card("paywall", when(ENCOUNTERED, lose(1, RUNNER))),
    card("pharos", stronger(5, ADVANCED_THRICE)),
    card("phoneutria", when(only(PASSED, how("rezzed")), if_(at_least(GRIP, 4), tag()))),
    card(
        "piranhas",
        PAID_IN_BAD_PUBLICITY_OR_A_TAG,
        sub(may(draw(1))),
        sub(damage(NET, 1)),
        sub(if_(minus(HQ_CARDS, GRIP), end_run)),
    ),
    card(
        "pulse",
        when(REZZED_IN_A_RUN, lose_clicks(1)),
        sub(lose(HARMONIC, RUNNER)),
        sub(unless(end_run, spend_clicks(1))),
    ),
    card("pup", toll(1, damage(NET, 1)), toll(1, damage(NET, 1))),
    card("quicksand", when(ENCOUNTERED, place(POWER)), own("strength", hosted(POWER))),
    card("ravana_1_0", fire_other(is_a("bioroid")), fire_other(is_a("bioroid"))),
    card("reverb", costs_less(cards(OTHER, IS_ICE, no(FACEUP)), REZ)),
    card("rime", own("rezzed_any_time", 1), others("strength", 1, PROTECTING_THIS)),
    card("rsvp", sub(say("no spending credits"))),
    card("sagittarius", sub(trace(2, say("trash a program")), say("one more at trace strength 5"))),
    card(
        "saisentan",
        sub(
            damage(NET, 1),
            ask("Was the card of the chosen type?", damage(NET, 1)),
            count=3,
        ),
    ),
    card("sandstone", when(ENCOUNTERED, place(VIRUS)), own("strength", negative(hosted(VIRUS)))),
    card("scatter_field", stronger(4, no(cards(OTHER, PROTECTING_THIS))), sub(may(install())), ETR),
    card("semak_samun", sub(unless(end_run, damage(NET, 3)))),
    card("seraph", when(ENCOUNTERED, unless(lose(3, RUNNER), damage(NET, 2), tag()))),
    card(
        "shiro",
        by_hand(
            "A card taken in its breach of R&D is counted as part of the run.",
            corp="hand deck",
            runner="credits hand",
        ),
        LOOKS,
        sub(choose(pay(1), option("the Runner breaches R&D", access_in("rd")))),
    ),
    card(
        "sleipnir",
        sub(may(draw(1))),
        sub(
            may_choose(
                option("shuffle in 1 from HQ", put_back(1)),
                option("shuffle in 1 from Archives", ARCHIVES_TO_RD),
            )
        ),
        ETR,
    ),
    card("snoop", when(ENCOUNTERED, reveal), ability(remove(POWER), reveal, discard(1, RUNNER))),
    card("snowflake", sub(psi(end_run))),
    card("starlit_knight", sub(tag(), count=2), sub(end_run, count=times(threat(4), TAGS))),
    card(
        "stavka",
        when(
            only(REZZED, RUNNING),
            may(trash_one("another installed card", OTHER), strength_until("run", 5)),
        ),
    ),
    card(
        "susanoo_no_mikoto", sub(if_(no(at("archives")), redirect("archives"), back_to_outermost))
    ),
    card("swordsman", TRASH_A_PROGRAM, sub(damage(NET, 1))),
    card(
        "syailendra",
        when(only(ENCOUNTERED, ADVANCED_THRICE), advance(1, ADVANCEABLE, optional=True)),
        sub(advance(1, ADVANCEABLE, optional=True)),
        sub(lose(2, RUNNER)),
        sub(damage(NET, 1)),
    ),
    card(
        "tatu_bola",
        when(only(PASSED, how("rezzed")), may(needs(HQ_CARDS), swap_with_hidden, gain(4))),
    ),
    card("taurus", sub(trace(2, say("trash hardware")), say("one more at trace strength 5"))),
    card("tmi", when(REZZED, trace(2, otherwise=derez_self))),
    card("tocsin", when(EXPENDED, number(0, 2, search(X), question="How many cards were found?"))),
    card("tollbooth", when(ENCOUNTERED, must_pay(3))),
    card("tour_guide", sub(end_run, count=cards(FACEUP, is_a("asset")))),
    card(
        "trebuchet",
        when(REZZED, bad_publicity()),
        TRASH_A_CARD,
        sub(trace(6, say("no stealing or trashing"))),
    ),
    card("tree_line", when(EXPENDED, advance(3, IS_ICE)), STRONGER_WHEN_ADVANCED),
    card(
        "tributary",
        sub(may(draw(1)), may(install(IS_ICE, less=FREE))),
        sub(until("run", others("strength", 2, IS_ICE))),
    ),
    card("tsurugi", sub(choose(pay(1), end_run)), sub(damage(NET, 1), count=3)),
    card("turing", stronger(3, of(SELF, "remote")), sub(unless(end_run, spend_clicks(3)))),
    card(
        "tyr",
        bioroid(1, clicks_next_turn(1, CORP)),
        sub(damage(CORE, 2)),
        sub(say("trash an installed card"), gain(3)),
        ETR,
    ),
    card(
        "unsmiling_tsarevna",
        when(REZZED_IN_A_RUN, may(gain(2, RUNNER), say("only 1 subroutine can be broken"))),
    ),
    card("uroboros", sub(trace(4, say("no more runs this turn"))), sub(trace(4, end_run))),
    card(
        "valentao",
        PAID_IN_BAD_PUBLICITY_OR_A_TAG,
        sub(gain(2)),
        sub(lose(2, RUNNER)),
        sub(if_(minus(CORP_CREDITS, RUNNER_CREDITS), end_run)),
    ),
    card(
        "vampyronassa",
        sub(lose(2, RUNNER)),
        sub(gain(2)),
        sub(damage(NET, 2)),
        sub(up_to(2, draw(X))),
    ),
    card("vasilisa", when(ENCOUNTERED, may(pay(1), advance(1, ADVANCEABLE)))),
    card("vicsek", sub(let(TAGS, damage(NET, X), tag(X))), sub(tag(), trash_self)),
    card("viktor_2_0", ability(remove(POWER), damage(CORE, 1))),
    card(
        "virtual_service_agent",
        when(
            only(ENCOUNTER_OVER, no(RUN_IS_ENDING)),
            unless_broken(
                only(A_BREAK, is_a("decoder", who="user")), "Did a decoder break it?", tag()
            ),
        ),
    ),
    card("wave", when(REZZED_IN_A_RUN, may(search(), reveal)), sub(gain(HARMONIC))),
    card(
        "wendigo",
        own("gains_barrier", minus(ADVANCEMENTS, times(2, divided(ADVANCEMENTS, 2)))),
        sub(say("a program can't be used")),
    ),
    card("whitespace", sub(lose(3, RUNNER)), sub(if_(at_most(RUNNER_CREDITS, 6), end_run))),
    card(
        "winchester",
        sub(trace(4, say("trash a program"))),
        sub(trace(3, say("trash hardware"))),
        sub(trace(3, end_run), count=of(SELF, "hq")),
    ),
    card("wraparound", stronger(7, no(cards(is_a("fracter"))))),
    card("yagura", LOOKS, sub(damage(NET, 1))),
    *no_counters("afshar bloop bumi_1_0 hakarl_1_0 kessleroid sorocaban_blade vertigo"),
]
