import io
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from assistant.games.netrunner import NETRUNNER
from tests.helpers.cards import TITLES, data_files, tarball
from tests.helpers.needs import shared
from tests.helpers.waiting import wait_until

GOOD = tarball(data_files())
BROKEN = {
    "/cut-short": GOOD[: len(GOOD) // 2],
    "/login-page": b"<html>Sign in to the venue's Wi-Fi</html>",
    "/bad-card": tarball(data_files(["Solo"]) | {"v2/cards/x.json": b"{"}),
    "/no-cards": tarball({"README.md": b"moved"}),
}


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        body = {"/archive": GOOD, **BROKEN}.get(self.path, b"")
        self.send_response(302 if self.path == "/HEAD.tar.gz" else 200 if body else 404)
        self.send_header("Location", "/archive")
        self.send_header("Content-Length", len(GOOD if self.path == "/cut-short" else body))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def publisher():
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_update_follows_the_redirect(tableside, publisher):
    result = tableside("cards", "update", "netrunner", "--url", f"{publisher}/HEAD.tar.gz")
    assert f"{len(TITLES)} cards" in result.stdout


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/cut-short", "broke off"),
        ("/login-page", "archive"),
        ("/bad-card", "v2/cards/x.json: not valid JSON"),
        ("/no-cards", "no Netrunner cards"),
        ("/gone", "404"),
    ],
)
def test_a_failed_update_leaves_the_old_data_whole(tableside, publisher, home, path, cause):
    tableside("cards", "update", "--url", f"{publisher}/archive")
    before = {file: file.read_bytes() for file in (home / "cards").iterdir()}
    assert cause in tableside("cards", "update", "--url", publisher + path, status=2).stderr
    assert {file: file.read_bytes() for file in (home / "cards").iterdir()} == before


@pytest.mark.parametrize("source", ["data", "data/v2", "data/v2/cards", "data.zip", "data.tgz"])
def test_import_from_a_folder_or_an_archive(tableside, tmp_path, source):
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as archive:
        for name, content in data_files().items():
            archive.writestr(name, content)
        archive.extractall(tmp_path / "data")
        archive.writestr("__MACOSX/v2/cards/._beacon.json", b"\0\5")
    (tmp_path / "data.tgz").write_bytes(GOOD)
    result = tableside("cards", "import", "netrunner", tmp_path / source)
    assert f"{len(TITLES)} cards" in result.stdout


def test_import_names_a_missing_path_or_an_unknown_game(tableside):
    assert (
        "nowhere: No such" in tableside("cards", "import", "netrunner", "nowhere", status=2).stderr
    )
    assert "unknown game" in tableside("cards", "import", "chess", ".", status=2).stderr


def test_the_first_run_button_downloads_and_reports_a_failure(site, publisher):
    assert "Once, while you are online" in site.host.get("/").text
    assert "Download card data" in site.host.get("/cards").text
    site.host.post("/cards/netrunner/update", data={"url": f"{publisher}/gone"})
    wait_until(lambda: "404" in site.host.get("/cards").text)
    site.host.post("/cards/netrunner/update", data={"url": f"{publisher}/archive"})
    wait_until(lambda: "Done: Android: Netrunner" in site.host.get("/").text)


def test_damaged_card_data_can_be_mended_from_the_dashboard(site, home):
    (home / "cards").mkdir()
    (home / "cards/netrunner.json").write_text("{")
    assert "Download card data" in site.host.get("/cards").text
    site.host.post("/cards/netrunner/import", data={"file": (io.BytesIO(GOOD), "cards.tar.gz")})
    assert site.services.store.cards.catalog(NETRUNNER).find("hedge fund")


def test_the_published_data_and_the_community_cube(tableside, services):
    tableside("cards", "import", "netrunner", shared("cards/netrunner"))
    catalog = services.store.cards.catalog(NETRUNNER)
    assert all(catalog.find(card.title) is card for card in catalog.by_id.values())
    result = tableside("labels", "new", shared("cubes/corp.txt"), "--game=netrunner", "--name=Corp")
    assert "363 Corp cards: 8 players" in result.stdout
    assert "112 labels" in tableside("labels", "starters", "Corp", "--name=Starters").stdout


def test_updating_every_game_goes_on_after_a_failure(tableside, publisher, monkeypatch):
    games = {
        "lost": replace(NETRUNNER, id="lost", data_url=f"{publisher}/gone"),
        "paper": replace(NETRUNNER, id="paper", data_url=""),
        "netrunner": replace(NETRUNNER, data_url=f"{publisher}/archive"),
    }
    monkeypatch.setattr("web.cli.cards.GAMES", games)
    result = tableside("cards", "update", status=2)
    assert "404" in result.stderr
    assert "cards import paper FILE" in result.stdout and f"{len(TITLES)} cards" in result.stdout
