"""A seat's phone registers the packs that it opens, and touches nobody else's."""

from assistant.rules.audience import JUDGE
from tests.helpers.drafting import Drafting, table_of
from tests.web.phones.test_scans import Scanner


def view_of(scanner):
    return scanner.site.services.store.tables.get(scanner.table_id).view(JUDGE)


def test_an_opener_registers_a_pack_whole_or_in_parts_and_then_picks(site):
    draft = Drafting(said=None, registration="opener")
    whole, parts, pack = Scanner(site, draft.lines), Scanner(site, draft.lines), draft.packs[1, 1]
    assert whole.shows(*pack)["status"] == "recorded"
    (answer,) = parts.shows(*pack[:6])["answers"]
    assert parts.shows(*pack[:6], answer=answer)["status"] == "recorded"
    assert parts.shows(*pack[6:])["status"] == "recorded"
    for scanner in (whole, parts):
        assert "Which is the pick?" in scanner.shows(*pack[:2])["question"]
        assert scanner.shows(pack[0])["message"] == "A (seat 1) picked a card"
        view = view_of(scanner)
        assert (view["packs"]["registered"], view["pass_order"]) == (1, "verified")


def test_the_first_pick_needs_no_question_though_no_pack_is_registered(site):
    scanner = Scanner(site, Drafting(said=None).lines)
    assert scanner.shows("b1s1c0")["message"] == "A (seat 1) picked a card"


def test_a_seat_can_neither_take_over_nor_ask_about_anothers_cards(site):
    draft = Drafting(said=None, registration="opener")
    theirs = list(draft.packs[1, 2])
    draft.send(type="pack", seat=2, labels=theirs)
    draft.picks(2, opener=2)
    scanner = Scanner(site, draft.lines)
    pairs = theirs[:2], theirs[-2:], draft.packs[1, 3][:2]
    assert len({scanner.shows(*pair)["question"] for pair in pairs}) == 1
    before = view_of(scanner)
    scanner.shows(*theirs)
    assert view_of(scanner) == before


def test_a_seat_opens_one_pack_a_booster_and_only_on_its_own_word():
    draft = Drafting(said=None, boosters=3, sides=["corp"])
    for pack in list(draft.packs.values())[:6]:
        draft.send(type="pack", seat=1, labels=pack, own=True)
    assert draft.view()["packs"]["registered"] == 4
    table = table_of(draft.lines)
    own = table.events[0]
    assert table.rules.seat_may_send(1, own)
    for change in ({"own": False}, {"seat": 2}, {"booster": 1}, {"before": 1}):
        assert not table.rules.seat_may_send(1, own.model_copy(update=change))
