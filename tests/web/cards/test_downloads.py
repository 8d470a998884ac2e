"""Every download: whom it trusts, what it calls itself, and how it explains a failure."""

import datetime
import re
import socket
import ssl
import sys

import pytest

from assistant.common.downloads import DownloadError, download
from tests.helpers.cards import tarball
from tests.helpers.deck_cards import data_files
from tests.helpers.publishing import publishing
from tests.helpers.waiting import wait_until
from web.common.certificate import self_signed

LOGIN_PAGE = b"<!DOCTYPE html><html><form action='/login_check'></form></html>"


@pytest.fixture
def secure_site(tmp_path, monkeypatch):
    """On a computer whose Python has no root certificates, like python.org's for macOS."""
    pem, tls = tmp_path / "site.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    pem.write_bytes(self_signed(["127.0.0.1"], datetime.datetime.now(datetime.UTC)))
    tls.load_cert_chain(pem)
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "absent"))
    with publishing({"/cards.tgz": tarball(data_files())}, tls) as (address, agents):
        yield address, agents, pem


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system's store is no file")
def test_the_systems_certificates_serve_a_python_that_has_none(tableside, secure_site, monkeypatch):
    address, agents, pem = secure_site
    monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [str(pem)])
    assert not ssl.create_default_context().get_ca_certs()
    assert "cards" in tableside("cards", "update", "--url", f"{address}/cards.tgz").stdout
    (agent,) = agents
    assert re.fullmatch(r"Tableside/[\d.]+", agent)


def test_an_untrusted_certificate_is_not_blamed_on_being_offline(tableside, secure_site):
    said = tableside("cards", "update", "--url", f"{secure_site[0]}/cards.tgz", status=2).stderr
    assert "doesn't trust the server's certificate" in said and "online" not in said


def test_card_images_fail_with_the_same_cause_and_name_no_card(site, labelled, secure_site):
    page = site.host.get("/cards/images").text
    bundle = re.search(r'name="bundle".*?<option value="([^"]+)"', page, re.S)[1]
    form = {"bundle": bundle, "url": secure_site[0] + "/{code}.jpg"}
    assert site.host.post("/cards/images/netrunner", data=form).status_code == 200
    wait_until(lambda: "certificate" in site.host.get("/cards/images").text)
    assert not re.search(r"\d{5}\.jpg", site.host.get("/cards/images").text)


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (socket.gaierror(-2, "unknown"), "name was not found. Check that this computer is online"),
        (ConnectionRefusedError(), "refused the connection"),
        (TimeoutError(), "silent for 30 seconds"),
        (OSError(101, "Network is unreachable"), "Network is unreachable"),
    ],
)
def test_each_failure_has_its_own_cause(monkeypatch, error, cause):
    def connect(*_):
        raise error

    monkeypatch.setattr(socket, "create_connection", connect)
    with pytest.raises(DownloadError, match=cause):
        download("http://127.0.0.1/cards")


@pytest.mark.parametrize("answer", ["/login", 403])
def test_an_unshared_deck_asks_the_player_to_share_it(tableside, site, monkeypatch, answer):
    link = "https://netrunnerdb.com/en/deck/view/77"
    with publishing({"/api/2.0/public/deck/77": answer, "/login": LOGIN_PAGE}) as (address, _):
        monkeypatch.setenv("TABLESIDE_NETRUNNERDB", address)
        said = tableside("deck", "check", link, "--format=netrunner", status=2).stderr
        event = site.host.post("/decks", data={"format": "netrunner"}).json["go_to"]
        reply = site.host.post(
            f"{event}/lists", data={"list": link}, headers={"Accept": "application/json"}
        )
    for message in (said, reply.json["problems"][0]):
        assert link in message and "Ask the player to share it" in message
        assert "OCTGN" not in message
