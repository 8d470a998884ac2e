import pytest

from assistant.cards.catalog import Card, Catalog
from assistant.cards.lookup import card_meant, choices
from assistant.common.errors import InputError

TITLES = {"01007": "Old Pilot", "02031": "Old Pilot", "01012": "Pilot's Chair", "02002": "99 Luft"}
CATALOG = Catalog(
    [Card(id=code, title=title) for code, title in TITLES.items()], codes={x: x for x in TITLES}
)


def test_titles_that_begin_so_come_first_and_namesakes_are_told_apart():
    offered = choices(CATALOG, "pilot")
    assert offered == ["Pilot's Chair", "Old Pilot [01007]", "Old Pilot [02031]"]
    assert [card_meant(CATALOG, text).id for text in offered] == ["01012", "01007", "02031"]


@pytest.mark.parametrize(
    ("typed", "card"), [("1012", "01012"), ("#02031", "02031"), ("99 luft", "02002")]
)
def test_a_card_by_its_number_or_title(typed, card):
    assert card_meant(CATALOG, typed).id == card


def test_the_number_printed_on_a_card_offers_each_sets_card():
    codes = CATALOG.codes | {"03007": "01012"}
    catalog = Catalog(CATALOG.downloaded, codes=codes)
    assert choices(catalog, "7") == ["Pilot's Chair [01012]", "Old Pilot [01007]"]
    assert card_meant(catalog, "31").id == "02031"
    with pytest.raises(InputError, match="Which one"):
        card_meant(catalog, "7")


def test_a_shared_title_is_never_guessed():
    with pytest.raises(InputError, match=r"Which one: Old Pilot \[01007\] or"):
        card_meant(CATALOG, "old pilot")
