"""Lists as players type them, on the published cards."""

import json

import pytest

from tests.helpers.needs import FIXTURES, shared

TYPED = FIXTURES / "faults"


@pytest.fixture
def check(tableside):
    def run(name, game, *options, status):
        command = ("deck", "check", TYPED / name, "--format", game, "--json", *options)
        answer = json.loads(tableside(*command, status=status).stdout)
        return answer | {"codes": [finding["code"] for finding in answer["findings"]]}

    return run


def test_destiny_teams(tableside, check):
    tableside("cards", "import", "destiny", shared("cards/destiny"))
    answer = check("elite-in-brackets.txt", "destiny", status=1)
    assert (answer["points"], answer["codes"]) == (34, ["team-points"])
    answer = check("elite-prefix.txt", "destiny", status=0)
    assert (answer["points"], answer["codes"]) == (29, [])
    answer = check("heading-with-totals.txt", "destiny", status=1)
    assert (answer["points"], answer["size"], answer["notes"]) == (29, 2, [])
    (finding,) = check("balance-points.txt", "destiny", status=1)["findings"]
    assert finding["code"] == "team-points" and "Standard (30 points)" in finding["message"]
    answer = check("balance-points.txt", "destiny", "--list=Standard", status=0)
    assert (answer["points"], answer["codes"]) == (30, ["stale-data"])


def test_netrunner_counts(tableside, check):
    tableside("cards", "import", "netrunner", shared("cards/netrunner"))
    for name, cards in (
        ("sets-needed.txt", {"melange_mining_corp": 3, "hedge_fund": 3}),
        ("bold-count.md", {"hedge_fund": 3, "palisade": 2}),
        ("count-in-brackets.txt", {"sure_gamble": 3, "diesel": 2}),
    ):
        answer = check(name, "netrunner-draft", status=1)
        assert answer["cards"] == cards
        assert not [note for note in answer["notes"] if "understand" in note]
