"""Identities of both sides."""

from assistant.games.netrunner.cards.vocabulary.effects import (
    CORE,
    DECK,
    DISCARD,
    ELSEWHERE,
    FREE,
    HAND,
    MEAT,
    advance,
    all_of,
    ask,
    charge,
    choose,
    damage,
    discard,
    draw,
    end_run,
    flip,
    gain,
    gain_clicks,
    identify_mark,
    if_,
    install,
    install_and_rez,
    lose,
    may,
    mill,
    move,
    needs,
    none_is_facedown,
    offer,
    once,
    option,
    pay,
    place,
    recover,
    remove,
    reveal,
    rez,
    sabotage,
    say,
    search,
    send,
    spend_a_tag,
    spend_clicks,
    tag,
    unless,
    until,
    up_to,
)
from assistant.games.netrunner.cards.vocabulary.moments import (
    A_BREACH,
    A_LOSS,
    A_PASS,
    A_REZ,
    A_SCORE,
    A_STEAL,
    A_SUBROUTINE,
    A_TAG,
    A_TAG_REMOVED,
    ACTIONS_END,
    AN_ACCESS,
    AN_ACTION,
    AN_ADVANCE,
    AN_ENCOUNTER,
    ANY_ACTIONS_END,
    ANY_TURN_ENDS,
    BAD_PUBLICITY_TAKEN,
    NEW_REMOTE,
    RUN_BEGINS,
    RUN_ENDS,
    RUNNER_STEALS_OR_TRASHES,
    SETUP,
    SOME_DAMAGE,
    SUCCESSFUL_RUN,
    TURN_BEGINS,
    TURN_ENDS,
    YOU_ACT,
    YOU_DISCARD,
    YOU_EXPEND,
    YOU_GAIN,
    YOU_INSTALL,
    YOU_PLAY,
    YOU_REVEAL,
    YOU_TRASH,
    YOU_TRASH_UNINSTALLED,
    first,
    only,
)
from assistant.games.netrunner.cards.vocabulary.rules import (
    INSTALL,
    REZ,
    ability,
    action,
    breaks,
    card,
    discount,
    gives_sub,
    no_counters,
    on_success,
    others,
    players,
    recurring,
    surcharge,
    when,
)
from assistant.games.netrunner.cards.vocabulary.values import (
    ADVANCEABLE,
    ADVANCEMENT,
    AMOUNT,
    CENTRAL,
    CORP,
    DIFFERENT_ACTIONS,
    FACEDOWN_IN_ARCHIVES,
    FACEUP,
    FLIPPED,
    GEAR,
    GRIP,
    HEAP_CARDS,
    HOSTED_CARDS,
    HQ_CARDS,
    IN_ATTACKED_SERVER,
    IS_ICE,
    IS_PROGRAM,
    IS_TARGET,
    ITS_COST,
    MAYBE_FACEDOWN_IN_ARCHIVES,
    POWER,
    RUNNER,
    RUNNER_TYPES,
    RUNNING,
    TAGS,
    TARGET,
    THAT,
    UNUSED_MEMORY,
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
    equal,
    happened,
    hosted,
    how,
    is_a,
    negative,
    no,
    of,
    plus,
    total,
    used,
)

FRONT = no(FLIPPED)
ACCESSED_A_CARD = either(happened(A_BREACH, each=AMOUNT), happened(AN_ACCESS))
AZ_CARDS = is_a("job", "connection", "hardware")
FROM_RD = only(YOU_TRASH_UNINSTALLED, how(DECK), YOUR_TURN)
MAY_TRASH_FROM_RD = offer("Trash the top card of the deck", mill(1))
# The Corp resolves a subroutine even if one of the Runner's resources supplied it.
BY_A_GIVEN_SUBROUTINE = both(is_a("resource"), happened(A_SUBROUTINE, "encounter"))
ATTACKED_BIOROID = both(is_a("bioroid"), IN_ATTACKED_SERVER)
# Players often enter the trash before the ability that it pays for.
BIOROID_TRASHED = happened(only(YOU_TRASH, how("rezzed"), ATTACKED_BIOROID), "run")
UNREZZED_ADVANCEABLE = both(ADVANCEABLE, no(FACEUP))

CARDS = [
    card("a_teia_ip_recovery", when(first(YOU_INSTALL, at("remote")), may(install(less=FREE)))),
    card(
        "au_co_the_gold_standard_in_clones",
        when(
            only(SOME_DAMAGE, either(no(is_a(*RUNNER_TYPES)), BY_A_GIVEN_SUBROUTINE)), place(POWER)
        ),
        when(only(YOU_TRASH_UNINSTALLED, how(HAND)), place(POWER)),
        when(
            TURN_BEGINS,
            offer(
                "−2 power counters: 2 cards to HQ, 1 trashed", remove(POWER, 2), mill(1), search(2)
            ),
        ),
    ),
    card(
        "bangun_when_disaster_strikes",
        when(
            only(AN_ACCESS, is_a("agenda"), FACEUP, of(THAT, "installed")), damage(MEAT, 2), tag()
        ),
    ),
    card(
        "earth_station_sea_headquarters",
        when(only(RUN_BEGINS, FRONT, at("hq")), pay(1, RUNNER)),
        action(needs(FRONT), flip),
        when(only(RUN_BEGINS, FLIPPED, at("remote")), pay(6, RUNNER)),
        when(only(SUCCESSFUL_RUN, FLIPPED, at("hq")), flip),
    ),
    card(
        "editorial_division_ad_nihilum",
        when(first(BAD_PUBLICITY_TAKEN), may(say("search R&D"), search(), reveal)),
    ),
    card(
        "epiphany_analytica_nations_undivided",
        when(first(RUNNER_STEALS_OR_TRASHES), place(POWER)),
        action(remove(POWER), may(install(zones=DECK))),
    ),
    card(
        "gamenet_where_dreams_are_real", when(only(A_LOSS, RUNNING, how("runner"), YOURS), gain(1))
    ),
    card(
        "haas_bioroid_architects_of_tomorrow",
        when(first(A_PASS, how("rezzed"), is_a("bioroid")), may(rez(is_a("bioroid"), less=4))),
    ),
    card("haas_bioroid_engineering_the_future", when(first(YOU_INSTALL), gain(1))),
    card(
        "haas_bioroid_precision_design",
        when(A_SCORE, may(needs(HEAP_CARDS), say("from Archives"), recover())),
    ),
    card(
        "hyoubu_institute_absolute_clarity",
        when(first(YOU_REVEAL), gain(1)),
        action(say("reveal a card"), reveal),
    ),
    card(
        "issuaq_adaptics_sustaining_diversity",
        when(
            only(A_SCORE, no(of(THAT, "installed_this_turn")), no(of(THAT, "advanced_this_turn"))),
            place(POWER),
        ),
        players("target", negative(hosted(POWER))),
    ),
    card(
        "jinteki_restoring_humanity",
        when(
            TURN_ENDS,
            if_(
                FACEDOWN_IN_ARCHIVES,
                gain(1),
                otherwise=if_(
                    MAYBE_FACEDOWN_IN_ARCHIVES,
                    ask("Is a card in Archives facedown?", gain(1), otherwise=none_is_facedown),
                ),
            ),
        ),
    ),
    card(
        "leo_construction_labor_solutions",
        ability(
            once(),
            needs(either(cards(FACEUP, ATTACKED_BIOROID), BIOROID_TRASHED)),
            say("trash a bioroid in this server"),
            end_run,
            during="run",
        ),
    ),
    card(
        "melies_u_only_the_brightest",
        when(
            only(SUCCESSFUL_RUN, FRONT, CENTRAL),
            flip,
            offer("Its side is this server's: trash from R&D, +1 card in hand", mill(1), recover()),
        ),
        when(only(ANY_ACTIONS_END, no(YOUR_TURN), FRONT), gain(1)),
        when(only(ANY_TURN_ENDS, no(YOUR_TURN), FLIPPED), flip),
    ),
    card(
        "mirrormorph_endless_iteration",
        when(
            only(YOU_ACT, equal(happened(YOU_ACT), 3), equal(DIFFERENT_ACTIONS, 3)),
            choose(gain(1), option("Another action", gain_clicks(1))),
        ),
    ),
    card("nbn_making_news", recurring(2, "trace")),
    card("nbn_reality_plus", when(first(A_TAG), choose(gain(2), draw(2)))),
    card("near_earth_hub_broadcast_center", when(first(NEW_REMOTE), draw(1))),
    card(
        "nebula_talent_management_making_stars",
        when(only(ACTIONS_END, FRONT, happened(YOU_PLAY)), gain(1), flip),
        when(first(YOU_PLAY), if_(FLIPPED, gain_clicks(1))),
        when(only(SUCCESSFUL_RUN, FLIPPED, at("hq", "rd")), flip),
    ),
    card(
        "nuvem_sa_law_of_the_land",
        when(YOU_PLAY, MAY_TRASH_FROM_RD),
        when(YOU_EXPEND, MAY_TRASH_FROM_RD),
        when(first(FROM_RD), gain(2)),
    ),
    card(
        "ob_superheavy_logistics_extract_export_excel",
        when(
            only(YOU_TRASH, how("rezzed"), how("corp_card"), ITS_COST),
            may(once(), install_and_rez(zones=DECK)),
        ),
    ),
    card(
        "poetri_luxury_brands_all_the_rage",
        when(A_SCORE, may(install(zones=DECK))),
        when(A_STEAL, may(install())),
    ),
    card(
        "pravdivost_consulting_political_solutions",
        when(first(SUCCESSFUL_RUN), advance(1, ADVANCEABLE, optional=True)),
    ),
    card(
        "pt_untaian_lifes_building_blocks",
        when(
            TURN_ENDS,
            if_(
                at_most(HQ_CARDS, 3),
                may(needs(cards(UNREZZED_ADVANCEABLE)), pay(1), advance(1, UNREZZED_ADVANCEABLE)),
            ),
        ),
    ),
    card(
        "synapse_global_faster_than_thought",
        when(first(A_TAG_REMOVED), may(install(less=FREE), reveal)),
        action(spend_a_tag, gain(2)),
    ),
    card(
        "the_zwicky_group_invisible_hands",
        when(first(YOU_GAIN, is_a("agenda", "operation")), may(draw(1))),
    ),
    card(
        "thule_subsea_safety_below",
        when(A_STEAL, unless(damage(CORE, 1), all_of(spend_clicks(1), pay(2, RUNNER)))),
    ),
    card(
        "thunderbolt_armaments_peace_through_power",
        when(
            only(A_REZ, RUNNING, is_a("ap", "destroyer")),
            until(
                "run",
                others("strength", 1, IS_TARGET),
                gives_sub(IS_TARGET, unless(end_run, say("trash an installed card"))),
            ),
        ),
    ),
    card(
        "weyland_consortium_building_a_better_world",
        when(only(YOU_PLAY, is_a("transaction")), gain(1)),
    ),
    card(
        "weyland_consortium_built_to_last",
        when(only(AN_ADVANCE, equal(of(THAT, ADVANCEMENT), 1)), gain(2)),
    ),
    card(
        "arissana_rocha_nahu_street_artist",
        ability(
            once(),
            install(
                IS_PROGRAM,
                if_(
                    no(is_a("trojan")),
                    until(
                        "run", when(only(RUN_ENDS, of(TARGET, "installed")), send(TARGET, DISCARD))
                    ),
                ),
            ),
            during="run",
        ),
    ),
    card(
        "ayla_bios_rahim_simulant_specialist",
        when(SETUP, move(4, DECK, ELSEWHERE), place(HOSTED_CARDS, 4)),
        action(remove(HOSTED_CARDS), move(1, ELSEWHERE, HAND)),
    ),
    card(
        "az_mccaffrey_mechanical_prodigy",
        discount(1, INSTALL, AZ_CARDS, no(happened(only(YOU_INSTALL, AZ_CARDS)))),
    ),
    card(
        "barry_baz_wong_tri_maf_veteran",
        when(only(A_REZ, IS_ICE), may(install(is_a("resource", "hardware")))),
    ),
    card("captain_padma_isbister_intrepid_explorer", when(first(RUN_BEGINS, at("rd")), charge)),
    card(
        "dewi_subrotoputri_pedagogical_dhalang",
        on_success(
            if_(
                FLIPPED,
                may(needs(UNUSED_MEMORY), flip, draw(1)),
                otherwise=may(needs(no(UNUSED_MEMORY)), flip, gain(1)),
            )
        ),
    ),
    card(
        "esa_afontov_eco_insurrectionist",
        when(first(SOME_DAMAGE, how(CORE)), offer("draw 1, sabotage 2", draw(1), sabotage(2))),
    ),
    card(
        "gabriel_santiago_consummate_professional", when(first(SUCCESSFUL_RUN, at("hq")), gain(2))
    ),
    card(
        "hoshiko_shiro_untold_protagonist",
        when(
            TURN_ENDS,
            if_(
                FLIPPED,
                if_(no(ACCESSED_A_CARD), flip),
                otherwise=if_(ACCESSED_A_CARD, gain(2), flip),
            ),
        ),
        when(only(TURN_BEGINS, FLIPPED), draw(1), lose(1)),
        players("link", FLIPPED),
    ),
    card(
        "kate_mac_mccaffrey_digital_tinker",
        discount(1, INSTALL, GEAR, no(happened(only(YOU_INSTALL, GEAR)))),
    ),
    card("ken_express_tenma_disappeared_clone", when(first(YOU_PLAY, is_a("run")), gain(1))),
    card("lat_ethical_freelancer", when(TURN_ENDS, may(needs(equal(GRIP, HQ_CARDS)), draw(1)))),
    card(
        "magdalene_keino_chemutai_cryptarchitect",
        when(first(YOU_DISCARD), may(install(GEAR, zones=DISCARD))),
    ),
    card(
        "muslihat_multifarious_marketeer",
        when(TURN_BEGINS, may(say("show the top card"), search())),
    ),
    card("noise_hacker_extraordinaire", when(only(YOU_INSTALL, is_a("virus")), mill(1, CORP))),
    card(
        "nyusha_sable_sintashta_symphonic_prodigy",
        when(TURN_BEGINS, identify_mark),
        when(first(SUCCESSFUL_RUN, at("mark")), gain_clicks(1)),
    ),
    card("quetzal_free_spirit", breaks(0, 1, "barrier", costs=once(), interface=False)),
    card(
        "reina_roja_freedom_fighter", surcharge(1, REZ, IS_ICE, no(happened(only(A_REZ, IS_ICE))))
    ),
    card(
        "rene_loup_arcemont_party_animal", when(first(YOU_TRASH, how("accessed")), gain(1), draw(1))
    ),
    card(
        "rielle_kit_peddler_transhuman",
        when(first(AN_ENCOUNTER), until("run", others("gains_code_gate", 1, IS_TARGET))),
        others("gains_code_gate", 1, IS_ICE, no(happened(AN_ENCOUNTER))),
    ),
    card(
        "ryo_phoenix_ono_out_of_the_ashes",
        on_success(
            if_(both(happened(A_SUBROUTINE, "run"), no(used())), once(), gain(1), discard(1, CORP))
        ),
    ),
    card(
        "sebastiao_souza_pessoa_activist_organizer",
        when(only(A_TAG, equal(TAGS, AMOUNT)), may(install(is_a("connection"), less=2))),
        when(only(AN_ACTION, how("trash_resource"), is_a("connection")), discard(1, CORP)),
    ),
    card(
        "steve_cambridge_master_grifter",
        when(
            first(SUCCESSFUL_RUN, at("hq")),
            may(
                needs(at_least(HEAP_CARDS, 2)),
                say("from the heap"),
                move(2, DISCARD, ELSEWHERE),
                move(1, ELSEWHERE, HAND),
            ),
        ),
    ),
    card("topan_ormas_leader", action(once(), install(1, damage(MEAT, 1), less=2))),
    card(
        "zahya_sadeghi_versatile_smuggler",
        when(
            only(RUN_ENDS, at("hq", "rd"), happened(A_BREACH, "run", each=AMOUNT)),
            # A virus can dig as deep as it has counters.
            up_to(plus(6, total(VIRUS)), once(), gain(X), question="How many cards were accessed?"),
        ),
    ),
    *no_counters(
        "ampere_cybernetics_for_anyone hiram_0mission_svensson_shadow_of_the_past "
        "mercury_chrome_libertador nova_initiumia_catalyst_impetus "
        "tao_salonga_telepresence_magician the_masque_cyber_general "
        "the_shadow_pulling_the_strings"
    ),
]
