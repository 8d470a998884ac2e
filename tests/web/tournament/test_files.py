"""Results and consent coming in, and results going out."""

import csv
import io
import json
from fractions import Fraction

import pytest

from assistant.common.errors import InputError
from assistant.games.netrunner.tournament.exporting import always_be_running
from assistant.games.netrunner.tournament.importing import read_results
from assistant.tournament import exporting, results, rounds
from assistant.tournament.consent import apply_consent
from assistant.tournament.cut import champion, placings
from assistant.tournament.standings import standings
from tests.helpers.needs import FIXTURES
from tests.helpers.tournaments import Desk, Evening

SAMPLES = FIXTURES / "tournaments"
SINGLE_SIDED = "D 7 14/9 58/27; A 6 16/9 91/54; B 6 3/2 17/9; C 4 7/3 14/9; E 3 2 59/36"
DOUBLE_SIDED = "A 10 5/2 13/4; B 6 13/4 5/2; C 4 13/4 5/2; D 3 5/2 13/4"


def sample(name="cobra_single_sided"):
    return json.loads((SAMPLES / f"{name}.json").read_bytes())


def read(document):
    return read_results(json.dumps(document).encode(), "results.json")


def figures(tournament):
    return [(s.player.name, s.points, s.sos, s.esos) for s in standings(tournament)]


def exported(tournament):
    identities = {key: player.identities for key, player in tournament.players.items()}
    return always_be_running(tournament, identities)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("cobra_single_sided", SINGLE_SIDED),
        ("aesops_single_sided", SINGLE_SIDED),
        ("cobra_double_sided", DOUBLE_SIDED),
    ],
)
def test_standings_come_from_the_rounds_and_not_from_the_files_own_figures(
    tableside, tmp_path, name, answer
):
    document = sample(name)
    for rank, player in enumerate(reversed(document["players"]), 1):
        player |= {"rank": rank, "matchPoints": 99, "strengthOfSchedule": None}
    (tmp_path / "results.json").write_text(json.dumps(document), encoding="utf-16")
    printed = json.loads(tableside("standings", tmp_path / "results.json", "--json").output)
    assert printed == [
        {
            "name": f"Player {letter}",
            "rank": rank,
            "points": int(points),
            "sos": float(Fraction(sos)),
            "esos": float(Fraction(esos)),
        }
        for rank, (letter, points, sos, esos) in enumerate(map(str.split, answer.split(";")), 1)
    ]


@pytest.mark.parametrize("name", ["cobra_single_sided", "aesops_single_sided"])
def test_nulls_an_unplayed_round_and_a_bye_on_the_left_change_nothing(name):
    document, blank = sample(name), {"corpScore": None, "runnerScore": None}
    document |= {"name": None, "date": None, "cutToTop": None, "eliminationPlayers": None}
    for player in document["players"]:
        player |= {"rank": None, "corpIdentity": None, "pronouns": None}
    bye = document["rounds"][0][2]
    bye["player1"], bye["player2"] = None, {"id": bye["player1"]["id"], **blank}
    unplayed = {"player1": {"id": 2, "role": "corp", **blank}, "player2": {"id": 3, **blank}}
    document["rounds"] += [[unplayed, {"player1": {"id": 1, "combinedScore": 3}}], [], None]
    assert figures(read(document)) == figures(read(sample(name)))


def test_the_older_shape_of_aesops_tables_is_read_too():
    document = sample("aesops_single_sided")
    document["rounds"] = [
        [
            {
                "tableNumber": match["tableNumber"],
                "corpPlayer": match["player1"]["id"],
                "runnerPlayer": match["player2"]["id"] or "(BYE)",
                "corpScore": str(match["player1"]["corpScore"]),
                "runnerScore": str(match["player2"]["runnerScore"] or 0),
            }
            for match in round_
        ]
        for round_ in document["rounds"]
    ] + [[{"corpPlayer": 4, "runnerPlayer": 1, "winner_id": 1, "loser_id": 4}]]
    assert figures(read(document)) == figures(read(sample()))
    assert champion(read(document)).name == "Player A"


def test_blank_roles_and_flags_and_odd_labels_change_no_score():
    document = sample()
    for match in (match for round_ in document["rounds"] for match in round_):
        match |= {"eliminationGame": None, "table": "1A"}
        match["player1"]["role"] = match["player2"]["role"] = None
    document["rounds"][0][2]["player1"]["combinedScore"] = None  # a bye, still worth 3
    final = document["rounds"][-1][0]
    final["player1"]["combinedScore"], final["player2"]["combinedScore"] = 0, 3
    document["players"][0]["rank"], document["date"] = "-", {"year": 2026}
    assert figures(read(document)) == figures(read(sample()))
    assert champion(read(document)).name == "Player A"


def test_rounds_settled_whole_count_and_whoever_left_is_not_paired_again():
    def table(one, other, scores, **flags):
        sides = zip(("player1", "player2"), (one, other), scores, strict=True)
        return flags | {
            key: {"id": player, "corpScore": 0, "runnerScore": None, "combinedScore": score}
            for key, player, score in sides
        }

    tournament = read(
        {
            "players": [{"id": name, "name": name} for name in "ABCD"],
            "rounds": [
                [
                    table("A", "B", (6, 0), twoForOne=True),
                    table("C", "D", (3, 3), intentionalDraw=True),
                ],
                [table("A", "C", (6, 0)), table(None, "D", (0, 6))],
            ],
        }
    )
    assert figures(tournament) == [
        ("A", 12, Fraction(3, 4), Fraction(45, 8)),
        ("D", 9, Fraction(3, 2), Fraction(21, 4)),
        ("C", 3, Fraction(21, 4), Fraction(9, 8)),
        ("B", 0, 6, Fraction(3, 4)),
    ]
    assert [player.name for player in tournament.active] == ["A", "C", "D"]


def test_a_score_below_zero_is_a_penalty_and_stays_a_number(tableside):
    path = FIXTURES / "faults/negative-score.json"
    printed = json.loads(tableside("standings", path, "--json").output)
    assert [(row["name"][-1], row["points"]) for row in printed] == [
        ("A", 6), ("B", 3), ("C", 3), ("D", -2),
    ]  # fmt: skip
    tournament = read_results(path.read_bytes(), path.name)
    assert figures(read(exported(tournament))) == figures(tournament)
    assert "Player A,Player D,6,-2," in exporting.results_csv(tournament)


def test_ids_and_ranks_may_be_saved_with_a_decimal_point():
    document = json.loads((FIXTURES / "faults/cut-winner-id.json").read_bytes(), parse_int=float)
    assert [s.player.name[-1] for s in placings(read(document))] == list("BACD")


def test_two_imported_sams_are_told_apart_and_a_no_from_either_holds_for_both(site):
    names = ["Sam", "sam", "Sam (2)", "Ann"]
    data = json.dumps({"players": [{"id": n, "name": name} for n, name in enumerate(names)]})
    reply = site.host.post("/tournaments/import", data={"file": (io.BytesIO(data.encode()), "f")})
    assert "dated today" in reply.json["message"]
    (tournament,) = site.services.store.tournaments.all().values()
    assert [player.name for player in tournament.active] == ["Sam", "Sam (3)", "Sam (2)", "Ann"]
    apply_consent(tournament, b"Player,Video\nSam,Yes\nsam,No\nSam (2),Yes", "list.csv")
    assert [player.on_stream for player in tournament.active] == [False, False, True, None]


def test_a_penalty_does_not_make_two_games_look_like_one():
    table = {"player1": {"id": 1, "combinedScore": 6}, "player2": {"id": 2, "combinedScore": -3}}
    assert read({"players": [{"id": 1}, {"id": 2}], "rounds": [[table]]}).rules.games == 2


def test_a_stray_byte_is_an_error_and_garbles_no_name(tableside, site, tmp_path):
    document = sample()
    document["players"][0]["name"] = "Zoë Müller"
    data = json.dumps(document, ensure_ascii=False, indent=1).encode()
    assert read_results(data, "results.json").players[1].name == "Zoë Müller"
    data = data.replace(b"Player B", b"Player\xa0B", 1)
    line = data.count(b"\n", 0, data.index(b"\xa0B")) + 1
    cause = f".json: line {line} has a byte that is not UTF-8"
    (tmp_path / "results.json").write_bytes(data)
    assert cause in tableside("standings", tmp_path / "results.json", status=2).output
    for page in ("/tournaments/import", f"{Desk(site).path}/players/import"):
        reply = site.host.post(page, data={"file": (io.BytesIO(data), "results.json")})
        assert reply.status_code == 422 and cause in reply.text


def test_a_double_elimination_cut_keeps_the_places_that_it_was_given():
    document = sample()
    final = document["rounds"][-1][0]
    upset = final | {"player1": {"id": 4, "winner": True}, "player2": {"id": 1, "winner": False}}
    document["rounds"][-1:] = [[upset], [final], [final]]
    assert [s.player.name for s in placings(read(document))[:2]] == ["Player A", "Player D"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"players": [\n{"id": 1},]}', "line 2"),
        ("[]", 'no "players"'),
        ('{"players": [{"name": "A"}]}', "players.0.id"),
        ('{"players": [{"id": 1}, {"id": 1}]}', "two players have the id 1"),
        ('{"players": [{"id": 1}], "rounds": [[{"player1": {"id": 2}}]]}', "round 1: the id 2"),
        ('{"players": [{"id": 1}], "rounds": [[{"player1": {"corpScore": "won"}}]]}', "corpScore"),
    ],
)
def test_an_unusable_file_is_named_with_its_fault(tableside, tmp_path, text, cause):
    (tmp_path / "bad.json").write_text(text)
    message = tableside("standings", tmp_path / "bad.json", "--json", status=2).output
    assert "bad.json" in message and cause in message


@pytest.mark.parametrize("name", ["cobra_single_sided", "cobra_double_sided"])
def test_an_export_says_what_cobra_said_about_the_same_games(name):
    def by_name(document):
        names = {player["id"]: player["name"] for player in document["players"]}
        people = [*document["players"], *document["eliminationPlayers"]]
        sides = [
            m[p] for round_ in document["rounds"] for m in round_ for p in ("player1", "player2")
        ]
        for entry in (*people, *sides):
            entry["id"] = names.get(entry["id"])
            for key in ("corpFaction", "runnerFaction"):
                entry.pop(key, None)
        keys = ("name", "date", "cutToTop", "preliminaryRounds", "players", "eliminationPlayers")
        return [document[key] for key in (*keys, "rounds")]

    ours = exported(read(sample(name)))
    assert ours["uploadedFrom"] == "Tableside"
    assert by_name(ours) == by_name(sample(name))


@pytest.mark.parametrize("rules", ["double", "single", "half"])
def test_an_export_reads_back_as_the_same_standings_and_champion(rules):
    evening = Evening(rules, 9, seed=3)
    for _ in range(3):
        evening.pair()
        evening.play_at_random()
    results.agree(evening.event, evening.round.tables[0].id, "tie")
    rounds.start_cut(evening.event, 2)
    evening.play_at_random()
    again = read(exported(evening.event))
    assert figures(again) == figures(evening.event)
    assert champion(again).name == evening.champion


def test_no_name_is_a_formula_in_a_spreadsheet():
    evening = Evening("double", ["=1+1", "\t@SUM(A1)", '-2, "x"'])
    evening.pair()
    evening.play_at_random()
    identities = {player: {"corp": "+cmd"} for player in evening.event.players}
    for text in (
        exporting.standings_csv(evening.event, identities),
        exporting.results_csv(evening.event),
    ):
        cells = {cell for row in csv.reader(io.StringIO(text)) for cell in row}
        assert {"'=1+1", "'@SUM(A1)", '\'-2, "x"'} <= cells
        assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)


@pytest.mark.parametrize(
    "data",
    [
        'Player,"Include in video coverage? (a, b)"\nRené,No\nSam,Yes\nGone,No'.encode("utf-8-sig"),
        "My event\r\n\r\nplayer;Stream\r\n rené ;NO\r\nSAM;yes\r\nGone;No\r\n;\r\n".encode(
            "cp1252"
        ),
        "Video\tName\nFALSE\tRené\nTRUE\tSam\nFALSE\tGone\nTRUE\tRené\n".encode("utf-16"),
    ],
)
def test_consent_is_read_however_the_list_was_saved(data):
    evening = Evening("single", ["René", "Sam", "Quiet"])
    assert apply_consent(evening.event, data, "list.csv") == (2, ["Gone"])
    assert [player.on_stream for player in evening.event.active] == [False, True, None]


def test_a_list_never_overrules_a_players_own_no():
    evening = Evening("single", "A")
    evening["A"].on_stream = False
    apply_consent(evening.event, b"Player,Video\nA,Yes", "list.csv")
    assert evening["A"].on_stream is False


def test_an_unclear_answer_is_never_taken_for_consent():
    with pytest.raises(InputError, match=r'list\.csv: line 2: "maybe"'):
        apply_consent(Evening("single", "A").event, b"Player,Video\nA,maybe", "list.csv")
