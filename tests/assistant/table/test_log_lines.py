from assistant.draft.format import DraftFormat
from assistant.rules.audience import JUDGE, PUBLIC
from tests.helpers.drafting import Drafting, table_of


def played():
    """Eight packs, then picks 9 to 16, of which 13 is undone by 17."""
    draft = Drafting()
    draft.plays(1, 2)
    draft.undo(13)
    return table_of(draft.lines)


def numbers(lines):
    return [line["number"] for line in lines]


def test_lines_are_newest_first_and_narrow_by_type_seat_and_undo():
    lines = played().lines(PUBLIC)
    assert numbers(lines) == list(range(16, 0, -1))
    assert len(lines.of(["pack"])) == 8
    assert numbers(lines.of(["pick"], seat=1)) == [13, 9]
    assert numbers(lines.standing[2:5]) == [14, 12, 11]
    assert not lines.of(["pile"])


def test_a_line_is_found_by_its_number_but_an_undo_has_none():
    lines = played().lines(PUBLIC)
    assert lines.numbered(13)["undone_by"] == 17
    assert lines.numbered(13)["text"].endswith("picked a card")
    assert lines.numbered(17) is lines.numbered(0) is lines.numbered(99) is None


def test_only_the_lines_that_are_read_are_put_into_words(monkeypatch):
    worded = []
    monkeypatch.setattr(DraftFormat, "describe", lambda _, state, n, *rest: worded.append(n))
    picks = played().lines(JUDGE).of(["pick"])
    assert len(picks) == 8
    assert numbers(picks[:2]) == worded == [16, 15]
