"""`tableside scan --camera`, against a real server over HTTPS."""

import json
import re
import urllib.request

from benchmarks.draft_video import write_video
from benchmarks.running import api
from tests.e2e.phones import serving_https
from web.common.network import listen, port_of
from web.draft.players import Showing


def test_the_dashboards_command_sends_a_films_picks_and_trusts_only_that_server(
    tableside, tmp_path, draft
):
    judge, film = tableside("token", "judge").stdout.strip(), tmp_path / "table.avi"
    picks = [(seat, draft.draw(seat)) for seat in (2, 1)]
    write_video(film, [Showing(seat, [x]) for seat, x in picks], draft.lines[0]["labels"])

    def scan(server, token, status):
        given = "--camera", film, "--server", server, "--token", token
        return tableside("scan", *given, status=status).output

    with serving_https() as (link, _, _):
        table_id = json.loads(api(link, judge, "tables", draft.lines[0]))["id"]
        for event in draft.lines[1:]:
            api(link, judge, f"tables/{table_id}/events", event)
        origin, _, host = link.partition("/signin/")
        asking = urllib.request.Request(
            f"{origin}/links/computers", b"", {"Authorization": f"Bearer {host}"}
        )
        with urllib.request.urlopen(asking, timeout=30) as reply:
            server, token = re.search(
                r"--server (\S+) --token ([\w.]+)", reply.read().decode()
            ).groups()

        assert server.startswith("https://127.0.0.1:")
        assert "another certificate" in scan(server, token[:-4], status=2)
        assert "certificate is unknown" in scan(server, judge, status=2)
        assert "not valid" in scan(origin, "guess", status=2)
        assert 'Connected as "table.avi on Computer 1"' in scan(server, token, status=0)
        events = map(json.loads, api(link, judge, f"tables/{table_id}/record").splitlines())
        assert [(e["seat"], e["label"]) for e in events if e["type"] == "pick"] == picks
        film.write_text("no video")
        assert "not a video" in scan(origin, judge, status=2)


def test_a_server_that_does_not_answer_is_named(tableside, monkeypatch):
    monkeypatch.setattr("web.cameras.uplink.TIMEOUT_SECONDS", 0.05)
    with listen(0, lan=False) as mute:
        given = "--camera", 0, "--server", f"127.0.0.1:{port_of(mute)}", "--token", "t"
        assert "no answer" in tableside("scan", *given, status=2).stderr
