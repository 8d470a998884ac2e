import re
from contextlib import closing

import pytest
from click.testing import CliRunner

from assistant.rules.audience import HOST, JUDGE
from tests.helpers.drafting import Drafting
from web.cli import build
from web.common.services import Services
from web.server.app import create_app


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real data folder."""
    monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def tableside():
    """Runs a command, which must exit with `status`."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(build(), list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture
def draft():
    return Drafting()


@pytest.fixture
def services(home):
    with closing(Services.open(home)) as opened:
        yield opened


class Site:
    """A browser for each kind of visitor."""

    def __init__(self, services):
        self.services, self.app = services, create_app(services)
        self.public, self.host, self.judge = (self.visitor() for _ in range(3))
        self.host.get(f"/signin/{services.store.tokens.issue(HOST)}")
        token = services.store.tokens.issue(JUDGE)
        self.judge.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"

    def visitor(self):
        return self.app.test_client()

    def load(self, lines):
        """Play a record through the API, and give the table's id."""
        table_id = self.judge.post("/api/v1/tables", json=lines[0]).json["id"]
        for event in lines[1:]:
            self.send(table_id, event)
        return table_id

    def send(self, table_id, event):
        reply = self.judge.post(f"/api/v1/tables/{table_id}/events", json=event)
        assert reply.status_code == 201, reply.text

    def judges_phone(self):
        phone, dialog = self.visitor(), self.host.post("/judges").json["dialog"]
        assert phone.post(re.search(r"/claim/\w+", dialog)[0]).status_code == 200
        return phone

    def link(self, table_id, seat):
        dialog = self.host.post(f"/tables/{table_id}/seats/{seat}/link").json["dialog"]
        return re.search(r'href="(/claim/\w+)"', dialog)[1]

    def seat(self, table_id, seat):
        phone = self.visitor()
        assert phone.post(self.link(table_id, seat)).status_code == 200
        return phone


@pytest.fixture
def site(services, monkeypatch):
    # A test's camera sends no frames between steps, which on a busy computer looks like a failure.
    monkeypatch.setattr("scanner.capture.supervisor.SLOW_SECONDS", 600)
    monkeypatch.setattr("web.scanning.remote.SILENT_SECONDS", 600)
    return Site(services)
