"""Which script a card gets, and that a table keeps it."""

import json

import pytest

from assistant.common.errors import InputError
from assistant.common.words import normalise
from assistant.games.netrunner.cards import library
from assistant.games.netrunner.cards.script import Script, Subroutine
from assistant.games.netrunner.cards.text import text
from assistant.games.netrunner.cards.vocabulary.effects import gain
from assistant.games.netrunner.cards.vocabulary.rules import card, does
from assistant.rules.audience import HOST, JUDGE
from assistant.table.records import read_record, write_record
from assistant.table.table import Table, parse_header
from tests.helpers import published
from tests.helpers.needs import FIXTURES, ROOT
from tests.helpers.playing import DEMO, IDENTITIES, made_up

ODD = made_up("odd", "corp", "operation", "Howl at the moon for credits.")


@pytest.fixture
def odd_is_declared(monkeypatch):
    monkeypatch.setattr(library, "declarations", lambda: {"odd": card("odd", does(gain(3)))})
    monkeypatch.setattr(library, "digests", lambda: {"odd": library.digest(ODD)})


def test_a_declaration_holds_for_its_own_text_however_that_is_marked_up(odd_is_declared):
    restyled = made_up(
        "odd", "corp", "operation", "<strong>Howl</strong>  at the moon for credits."
    )
    assert library.current_script(restyled) == Script((does(gain(3)),))


def test_other_text_makes_the_card_unmodelled_again(odd_is_declared):
    script = library.current_script(made_up("odd", "corp", "operation", "Bark for credits."))
    assert (script.rules, script.left_out, script.doubts) == (
        (),
        library.REWORDED,
        (("corp", "credits"),),
    )


def test_every_demo_card_is_read_whole():
    assert [one.title for one in DEMO.demo if library.current_script(one).left_out] == []


def test_mending_a_card_changes_no_stored_game(services, monkeypatch):
    tables = services.store.tables
    line = {"format": "netrunner-game", "identities": IDENTITIES, "settings": {"effects": "full"}}
    play = {"type": "play", "side": "corp", "card": "demo_petty_invoice"}
    before = tables.create(Table(parse_header(line)))
    tables.append(before, play, HOST)
    record = write_record(tables.get(before)).encode()

    monkeypatch.setattr(library, "_made", lambda *_: Script((does(gain(9)),)))
    after = tables.create(Table(parse_header(line)))
    for table_id in (before, after):
        tables.append(table_id, play, HOST)
    assert [tables.get(one).view(JUDGE)["corp"]["credits"] for one in (before, after)] == [9, 14]
    assert read_record(record, "record").view(JUDGE)["corp"]["credits"] == 7


def test_a_stored_game_with_effects_keeps_its_numbers():
    """If this fails, a change to the engine has changed games that people have stored."""
    table = read_record((FIXTURES / "effects" / "game.jsonl").read_bytes(), "game")
    assert table.view(JUDGE)["history"] == json.loads(
        (FIXTURES / "effects" / "history.json").read_bytes()
    )


@pytest.mark.parametrize(
    "script", ["{", '{"rules": [{"word": "exec"}]}', 7, '{"rules": [{"word": "when"}]}']
)
def test_a_damaged_script_in_a_record_is_refused_by_name(script):
    cards = {"odd": ODD.model_copy(update={"facts": {"script": script}}).model_dump()}
    with pytest.raises(InputError, match="odd"):
        parse_header({"format": "netrunner-game", "settings": {"effects": "full"}, "cards": cards})


def test_every_declaration_has_a_digest_and_a_test():
    assert set(library.digests()) == set(library.declarations())
    cards = published.cards()
    tests = "".join(
        p.read_text("utf-8") for p in (ROOT / "tests/assistant/games/netrunner/cards").glob("*.py")
    )
    said = normalise(tests)
    assert [
        key
        for key in library.declarations()
        if normalise(key) not in said and normalise(cards[key].title) not in said
    ] == []


def test_the_covered_cards_are_modelled_or_listed_with_a_reason():
    covered = published.covered()
    left_out = {
        one.title: reason for one in covered if (reason := library.current_script(one).left_out)
    }
    assert len(covered) > 1000
    assert len(left_out) <= 0.02 * len(covered)
    listed = (ROOT / "docs/reference/netrunner.md").read_text("utf-8")
    assert [
        title for title, reason in left_out.items() if f"| {title} | {reason} |" not in listed
    ] == []


def test_every_published_card_has_a_script_that_survives_being_stored():
    for one in published.cards().values():
        script = library.current_script(one)
        assert library.script_for(library.frozen(one)) == script, one.id
        if not script.left_out and one.type == "ice" and text(one).count("\n[subroutine]"):
            assert any(isinstance(rule, Subroutine) for rule in script.rules), one.id
        assert script.left_out or "as printed" not in str(script), one.id
